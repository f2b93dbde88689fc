#pragma once

#include <string>
#include <string_view>

// Writing that never leaves half of anything. Each throws an Error that names the file and the cause.
namespace ringside {

/// The file holds either what it held before or all of `content`.
void replaceFile(const std::string& path, std::string_view content);
/// The file gains either all of `content` or nothing. It is created if need be.
void appendToFile(const std::string& path, std::string_view content);

/// What the last failed system call said.
std::string systemError();

} // namespace ringside
