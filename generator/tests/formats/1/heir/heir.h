#pragma once
#include "parent.h"

inline shapes::Point corner(shapes::Color) { return {}; }
inline shapes::Name name() { return {}; }
inline shapes::Canvas canvas() { return {}; }
inline shapes::Cursor start(const shapes::Canvas& canvas) { return shapes::Cursor(canvas); }
inline void touch(shapes::Node& node) { node.id++; }
