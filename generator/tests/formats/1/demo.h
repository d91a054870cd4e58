#pragma once
inline int area(int side) { return side * side; }
inline int area(int width, int height) { return width * height; }
inline int volume(int side) { return side * side * side; }
