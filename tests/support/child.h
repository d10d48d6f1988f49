#pragma once

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <functional>
#include <memory>

namespace kith::test {

/// Runs `work` in a new process, whose failed expectations are printed and become its exit code. The caller must have
/// no engine open, since a database connection does not survive a fork.
inline pid_t start_child(const std::function<void()>& work) {
  std::fflush(nullptr);
  const pid_t child = ::fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  if (child > 0) return child;
  try {
    work();
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
  std::fflush(nullptr);
  ::_exit(testing::Test::HasFailure() ? 1 : 0);
}

/// `passed`, `failed`, or the signal that ended it.
inline std::string end_of(pid_t child) {
  int status = 0;
  ::waitpid(child, &status, 0);
  return WIFSIGNALED(status) ? "signal " + std::to_string(WTERMSIG(status)) : status == 0 ? "passed" : "failed";
}

inline void in_child(const std::function<void()>& work) { EXPECT_EQ(end_of(start_child(work)), "passed"); }

template <typename T>
std::shared_ptr<T> shared_with_children() {
  void* place = ::mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return {new (place) T(), [](T* value) { ::munmap(value, sizeof(T)); }};
}

/// Only the soft limit, so that it can be raised again.
inline void set_limit(decltype(RLIMIT_CPU) resource, rlim_t value) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  ASSERT_EQ(::setrlimit(resource, &limit), 0);
}

/// A number from the environment, for a longer run than CI's.
inline int amount(const char* variable, int usual) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): no test changes the environment
  return value ? std::stoi(value) : usual;
}

}  // namespace kith::test
