#pragma once

#include "core/base/problems.h"
#include "core/io/storage/file.h"

#include <functional>

namespace ringside {

struct Reply {
    int status = 0;
    std::string body;
};

/// Gets a URL and follows redirects. Throws an Error, without the URL in it, if no whole answer comes.
using Download = std::function<Reply(const std::string& url, const std::stop_token&)>;

bool isLink(std::string_view path);
bool isSheetLink(std::string_view path);
/// A Google Sheets link that opens these tabs.
std::string withTabs(std::string link, const Names& tabs);
/// The link as it is shown: without its user, password and query, where tokens travel.
std::string nameOfLink(std::string_view link);

/// A link that opens the same and may be stored; empty if it needs its password or query.
std::string withoutSecrets(const std::string& link);

/// The file behind a link, or a CSV for each tab that a Google Sheets link names. What fails is added to `problems`.
std::vector<File> fetchLink(const std::string& link, const Download& download, Messages& problems,
                            const std::stop_token& stop);

} // namespace ringside
