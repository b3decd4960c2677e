#pragma once

#include <stdexcept>

namespace jitlens {

/// An input that cannot be read or an output that cannot be written: one line that names the file and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A request that makes no sense whatever the input holds, such as an unknown table.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown through a load that was asked to stop. It is an outcome of its own, so it is no Error.
class Cancelled : public std::exception {};

} // namespace jitlens
