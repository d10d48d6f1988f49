#include "plugin/cli/shell.h"

#include <iostream>

#include "core/base/files.h"

namespace kith::cli {

Json Shell::call(const std::string& tool, const std::string& args) const {
  if (args.find('\0') != std::string::npos)
    return error_answer({Code::invalid_argument, "the input is not UTF-8: it holds NUL bytes, as UTF-16 does"});
  Json options{{"home", home}, {"agent", agent}};
  if (!workspace.empty()) options["workspace"] = workspace;
  if (repair) options["repair"] = true;
  const kith_host host{.size = sizeof(kith_host), .log = [](void* /*context*/, int /*level*/, const char* message) {
                         std::cerr << "kith: " << message << '\n';
                       }};
  return Client(options, &host).call_with_text(tool, args, {{"person", person}});
}

void Shell::show(const Json& answer, const std::function<std::string(const Json&)>& word) {
  const bool ok = answer["ok"] == true;
  if (!ok) exit_code = kFailed;
  if (as_json) {
    std::cout << dump(answer) << '\n';
  } else if (ok) {
    std::cout << word(answer["result"]) << '\n';
  } else {
    std::cerr << "kith: " << answer["error"]["message"].get<std::string>() << '\n';
  }
}

void Shell::show(const Json& answer) {
  show(answer, [](const Json& result) { return dump(result, 2); });
}

std::string text_or_input(const std::string& text) {
  if (text != "-") return text;
  std::string input;
  for (int byte = std::cin.rdbuf()->sbumpc(); byte != std::char_traits<char>::eof() && input.size() <= kMaxJsonBytes;
       byte = std::cin.rdbuf()->sbumpc()) {
    input += static_cast<char>(byte);
  }
  if (input.size() > kMaxJsonBytes)
    throw Failure(Code::too_large, "the input is larger than " + std::to_string(kMaxJsonBytes >> 20) + " MiB");
  return input;
}

}  // namespace kith::cli
