#include "core/io/storage/links.h"

#include "core/base/error.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace ringside {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view sheetFolder = "/spreadsheets/";

std::string_view beforeQuery(std::string_view link) {
    return link.substr(0, link.find_first_of("?#"));
}

std::string percentEncoded(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        const bool plain = isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string percentDecoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = text[at] == '+' ? ' ' : text[at];
        if (byte == '%' && at + 2 < text.size() &&
            std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2) {
            at += 2;
        }
        decoded += static_cast<char>(byte);
    }
    return decoded;
}

/// From the query and the fragment alike, each value once.
Names parameterOf(std::string_view link, const std::string& name) {
    std::string query(link.substr(beforeQuery(link).size()));
    std::ranges::replace_if(query, [](char c) { return c == '?' || c == '#'; }, '&');
    const std::string start = name + "=";
    Names values;
    for (const std::string& pair : split(query, '&')) {
        if (pair.starts_with(start) && pair != start) {
            addOnce(values, percentDecoded(std::string_view(pair).substr(start.size())));
        }
    }
    return values;
}

/// Up to and with the document's key: ".../spreadsheets/d/KEY", or ".../spreadsheets/d/e/KEY" once it is published.
std::string documentOf(std::string_view link) {
    const std::string_view path = beforeQuery(link);
    const std::size_t folder = path.find(sheetFolder);
    const std::size_t key = folder == npos ? npos : path.find("/d/", folder);
    if (key == npos) {
        return {};
    }
    return std::string(path.substr(0, path.find('/', key + (path.substr(key).starts_with("/d/e/") ? 5 : 3))));
}

bool isWebPage(std::string_view body) {
    const std::string start = lowerCase(trim(body.substr(0, 512)));
    return start.starts_with("<!doctype html") || start.starts_with("<html");
}

std::string bodyOf(const std::string& url, const Download& download, const std::stop_token& stop) {
    if (!download) {
        throw Error("links cannot be opened here");
    }
    Reply reply = download(url, stop);
    const bool refused = reply.status == 401 || reply.status == 403;
    if (isSheetLink(url) && (refused || (reply.status == 200 && isWebPage(reply.body)))) {
        throw Error("the sheet is private, so Google asks for a login; share it with 'Anyone with the link', or "
                    "download it as CSV");
    }
    if (reply.status != 200) {
        throw Error("the server answered with HTTP status {}{}", reply.status,
                    refused ? ", so it needs a login; download the file yourself" : "");
    }
    if (isWebPage(reply.body)) {
        throw Error("the link leads to a web page or a login, not to a file; use the link to the raw file");
    }
    return std::move(reply.body);
}

std::string exportOf(const std::string& link) {
    if (contains(link, "out:csv") || contains(link, "out%3Acsv") || contains(link, "format=csv")) {
        return link;
    }
    const std::string document = documentOf(link);
    const Names gid = parameterOf(link, "gid");
    return document + (contains(document, "/d/e/") ? "/pub?output=csv" : "/export?format=csv") +
           (gid.empty() ? "" : "&gid=" + percentEncoded(gid.back()));
}

std::vector<File> fetchTabs(const std::string& link, const Download& download, Messages& problems,
                            const std::stop_token& stop) {
    const std::string document = documentOf(link);
    if (contains(document, "/d/e/")) {
        throw Error("a published sheet's tabs cannot be opened by name; use the link of each tab");
    }
    const std::string query = document + "/gviz/tq?tqx=out:csv&headers=1";
    // Google answers a name that it does not know with the first tab, and no error.
    const std::string firstTab = bodyOf(query, download, stop);
    std::vector<File> files;
    bool haveFirstTab = false;
    for (const std::string& tab : parameterOf(link, "sheet")) {
        const std::string name = fmt::format("{}/{}", nameOfLink(document), tab);
        try {
            std::string body = bodyOf(fmt::format("{}&sheet={}", query, percentEncoded(tab)), download, stop);
            if (body == firstTab && std::exchange(haveFirstTab, true)) {
                throw Error("Google sent the first tab again, so this or an earlier name is not one of the sheet's");
            }
            if (body == firstTab) {
                problems.emplace_back(Message::Severity::Warning, name, 0,
                                      "this is the sheet's first tab, which Google also sends for a name that it does "
                                      "not know; check the name if you meant another");
            }
            files.push_back(fileInMemory(name, std::move(body)));
        } catch (const Error& error) {
            problems.emplace_back(Message::Severity::Error, name, 0, error.what());
        }
    }
    return files;
}

} // namespace

bool isLink(std::string_view path) {
    const std::string start = lowerCase(path.substr(0, 8));
    return start.starts_with("http://") || start == "https://";
}

bool isSheetLink(std::string_view path) {
    return isLink(path) && !documentOf(path).empty();
}

std::string withTabs(std::string link, const Names& tabs) {
    for (const std::string& tab : tabs) {
        link += fmt::format("{}sheet={}", contains(link, "#") ? '&' : '#', percentEncoded(tab));
    }
    return link;
}

std::string nameOfLink(std::string_view link) {
    const std::string document = documentOf(link);
    std::string name = document.empty() ? std::string(beforeQuery(link)) : document;
    const std::size_t host = name.find("//") + 2;
    if (const std::size_t at = name.rfind('@', name.find('/', host)); at != npos) {
        name.erase(host, at + 1 - host);
    }
    if (!document.empty()) {
        const Names gid = parameterOf(link, "gid");
        return gid.empty() ? name : name + "#gid=" + gid.back();
    }
    // Links that differ only in their query must still have different names.
    const std::string_view query = link.substr(0, link.find('#')).substr(beforeQuery(link).size());
    return query.empty() ? name : fmt::format("{}?…{:04x}", name, std::hash<std::string_view>()(query) & 0xffffU);
}

std::string withoutSecrets(const std::string& link) {
    const std::string name = nameOfLink(link);
    if (isSheetLink(link)) {
        return withTabs(name, parameterOf(link, "sheet"));
    }
    return name == link.substr(0, link.find('#')) ? name : "";
}

std::vector<File> fetchLink(const std::string& link, const Download& download, Messages& problems,
                            const std::stop_token& stop) {
    try {
        if (isSheetLink(link) && !parameterOf(link, "sheet").empty()) {
            return fetchTabs(link, download, problems, stop);
        }
        return {fileInMemory(nameOfLink(link), bodyOf(isSheetLink(link) ? exportOf(link) : link, download, stop))};
    } catch (const Error& error) {
        problems.emplace_back(Message::Severity::Error, nameOfLink(link), 0, error.what());
        return {};
    }
}

} // namespace ringside
