// What Tenon's shims are written in.
//
// A codec is a plain struct with the layout of one argument as Rust sends it. `lift()` makes the
// C++ value from it. `Out` is the layout of the same value as Rust receives it, which `lower()`
// writes. The Rust twins of these layouts are in the runtime's `abi` module.
#pragma once

#include "tenon/wire.h"
#include "tenon/failure.h"
#include "tenon/protection.h"
#include "tenon/ownership.h"
#include "tenon/values.h"
#include "tenon/containers.h"
#include "tenon/conversion.h"
#include "tenon/callback.h"
#include "tenon/user_data.h"
#include "tenon/standard.h"
#include "tenon/stream.h"
#include "tenon/variadic.h"

#define TENON_SHIM extern "C" __attribute__((visibility("default")))
