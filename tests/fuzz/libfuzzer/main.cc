// libFuzzer's entry points. KITH_FUZZ_TARGET names the target; without it, the program lists them.
#include <cstdlib>
#include <iostream>

#include "core/base/files.h"
#include "tests/fuzz/targets.h"

namespace {
const kith::fuzz::Target* chosen = nullptr;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("KITH_FUZZ_TARGET");
  for (const auto& target : kith::fuzz::targets()) {
    if (!name) std::cout << target.name << '\n';
    if (name && target.name == name) chosen = &target;
  }
  if (!chosen && name) std::cerr << "there is no target named " << name << '\n';
  if (!chosen) std::exit(name ? 2 : 0);
  if (const char* corpus = std::getenv("KITH_FUZZ_CORPUS")) {
    for (size_t i = 0; i < chosen->seeds.size(); ++i)
      kith::replace_file(kith::Path(corpus) / ("seed-" + std::to_string(i)), chosen->seeds[i]);
  }
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  kith::Random random(seed);
  if (random.chance(0.3)) return LLVMFuzzerMutate(data, size, max_size);
  char* text = reinterpret_cast<char*>(data);
  return kith::fuzz::mutate({text, size}, *chosen, random).copy(text, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen->check({reinterpret_cast<const char*>(data), size});
  return 0;
}
