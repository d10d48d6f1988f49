#pragma once

#include <exception>
#include <type_traits>

#include "core/base/result.h"

namespace kith {

/// The error that an exception stands for. This is the one place that tells kinds of exception apart.
Error error_of(const std::exception& exception);

/// Runs `work`, and returns as an error whatever it throws. Use it where one piece of work may fail without taking
/// the rest with it: a tool call, one feature's upkeep, one section of the page.
template <typename Work>
auto attempt(const Work& work) -> Result<std::invoke_result_t<Work>> {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const std::exception& exception) {
    return tl::unexpected(error_of(exception));
  }
}

}  // namespace kith
