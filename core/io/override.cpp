#include "core/io/override.h"

#include <fnmatch.h>

namespace ringside {
namespace {

constexpr std::string_view mappingPrefix = "column ";

} // namespace

Override Override::mapping(std::string_view column, std::string header) {
    return {"", std::string(mappingPrefix).append(column), std::move(header)};
}

Override Override::forPath(const std::string& path) const {
    Override narrowed{"", name, value};
    for (const char c : path) {
        narrowed.glob.append(contains("*?[]\\", {&c, 1}) ? 1 : 0, '\\').push_back(c);
    }
    return narrowed;
}

std::string Override::onlyPath() const {
    std::string path;
    for (std::size_t at = 0; at < glob.size(); ++at) {
        path += glob[at] == '\\' ? glob[++at] : glob[at];
    }
    return path.starts_with('/') && forPath(path).glob == glob ? path : "";
}

std::string_view Override::mappedColumn() const {
    return name.starts_with(mappingPrefix) ? std::string_view(name).substr(mappingPrefix.size()) : "";
}

bool Override::appliesTo(const std::string& path) const {
    const std::string pattern = glob.ends_with('/') ? glob.substr(0, glob.size() - 1) : glob;
    return glob.empty() || fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0 ||
           fnmatch(("*/" + pattern).c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
}

Value overriddenValue(const Overrides& overrides, const std::string& path, std::string_view name) {
    Value value;
    for (const Override& fact : overrides) {
        if (fact.name == name && fact.appliesTo(path)) {
            value = fact.value;
        }
    }
    return value;
}

} // namespace ringside
