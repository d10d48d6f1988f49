#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace kith {

/// Lets a map with string keys be searched without a copy of the text.
struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;
};

/// The latest results of a function that depends on nothing but a text. Any thread may use it.
template <typename Value>
class Memo {
 public:
  /// It holds up to twice `room` results. A text of more than `longest` bytes is worked out every time.
  Memo(size_t room, size_t longest) : room_(room), longest_(longest), results_(std::make_unique<Results>()) {}

  template <typename Function>
  Value of(std::string_view text, const Function& work_out) const {
    if (text.size() > longest_) return work_out();
    auto& [mutex, newer, older] = *results_;
    std::unique_lock lock(mutex);
    if (newer.size() >= room_) older = std::exchange(newer, {});
    if (const auto known = newer.find(text); known != newer.end()) return known->second;
    if (const auto known = older.find(text); known != older.end())
      return newer.insert(older.extract(known)).position->second;
    lock.unlock();
    Value value = work_out();
    lock.lock();
    newer.emplace(text, value);
    return value;
  }

 private:
  struct Results {
    std::mutex mutex;
    std::unordered_map<std::string, Value, TextHash, std::equal_to<>> newer, older;
  };

  size_t room_, longest_;
  std::unique_ptr<Results> results_;
};

}  // namespace kith
