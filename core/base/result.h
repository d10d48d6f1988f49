#pragma once

#include <stdexcept>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace kith {

enum class Code { invalid_argument, too_large, not_found, forbidden, storage, newer_version, host, internal };

struct Error {
  Code code;
  std::string message;
};

template <typename T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Code code, std::string message) {
  return tl::unexpected<Error>(Error{code, std::move(message)});
}

inline tl::unexpected<Error> invalid(std::string message) { return fail(Code::invalid_argument, std::move(message)); }

/// A failure that no rule can act on, such as a full disk. It unwinds the open transaction up to the ABI.
class Failure : public std::runtime_error {
 public:
  Failure(Code code, const std::string& message) : std::runtime_error(message), code_(code) {}
  Code code() const { return code_; }

 private:
  Code code_;
};

/// Returns the value, or throws the error as a `Failure`.
template <typename T>
T require(Result<T> result) {
  if (!result) throw Failure(result.error().code, result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace kith
