#include "core/io/storage/globs.h"

#include "core/base/error.h"
#include "core/base/value.h"

#include <fnmatch.h>

#include <filesystem>
#include <set>
#include <span>

namespace ringside {
namespace {

namespace fs = std::filesystem;

// glob(3) has no `**`, and cannot be stopped.
void match(const fs::path& base, std::span<const fs::path> parts, std::set<Value>& found, const std::stop_token& stop) {
    throwIfStopped(stop);
    std::error_code error;
    if (parts.empty()) {
        if (fs::exists(base, error)) {
            found.emplace(base.string());
        }
        return;
    }
    const std::string& part = parts.front().native();
    const bool anyDepth = part == "**" && parts.size() > 1;
    if (anyDepth || !isGlob(part) || fs::exists(base / part, error)) {
        match(anyDepth ? base : base / part, parts.subspan(1), found, stop);
        if (!anyDepth) {
            return;
        }
    }
    for (const auto& entry : fs::directory_iterator(base.empty() ? "." : base, error)) {
        const fs::path name = entry.path().filename();
        if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD) == 0 && (!anyDepth || !entry.is_symlink(error))) {
            match(base / name, parts.subspan(anyDepth ? 0 : 1), found, stop);
        }
    }
}

} // namespace

Names expandGlob(const std::string& pattern, const std::stop_token& stop) {
    const fs::path whole = pattern;
    std::set<Value> found;
    match({}, std::vector<fs::path>(whole.begin(), whole.end()), found, stop);
    Names paths;
    for (const Value& path : found) {
        paths.push_back(path.text());
    }
    return paths;
}

} // namespace ringside
