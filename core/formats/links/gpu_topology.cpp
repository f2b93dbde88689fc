// What `nvidia-smi topo -m` prints.

#include "core/formats/formats.h"
#include "core/formats/links/link_rows.h"
#include "core/io/text/log_lines.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {
namespace {

bool isLinkType(std::string_view word) {
    return isOneOf(word, Spellings{"X", "PIX", "PXB", "PHB", "NODE", "SYS", "SOC"}) ||
           (word.starts_with("NV") && word.size() > 2 && isDigit(word[2]));
}

/// The devices that a header lists, which end where the affinities begin. Empty for any other line.
Names devicesInHeader(std::string_view line) {
    const Words words = contains(line, "CPU Affinity") ? wordsOf(line) : Words();
    // The header is underlined by a code, of which a pasted copy keeps the tail.
    if (words.size() < 2 || !words.front().ends_with("GPU0") || isLinkType(words[1])) {
        return {};
    }
    Names devices{"GPU0"};
    for (auto word = words.begin() + 1; word != words.end() && *word != "CPU"; ++word) {
        devices.emplace_back(*word);
    }
    return devices;
}

} // namespace

bool hasGpuTopology(const Input& input) {
    bool found = false;
    forEachLogLine(input, {"GPU0"},
                   [&found](const LogLine& line) { found = found || !devicesInHeader(line.text).empty(); });
    return found;
}

Dataset readGpuTopology(const Input& input) {
    LinkRows rows;
    Names devices;
    forEachLogLine(input, {"GPU0"}, [&](const LogLine& line) {
        const Words words = wordsOf(line.text);
        if (Names header = devicesInHeader(line.text); !header.empty()) {
            devices = std::move(header);
            rows.start({.test = "topology"});
            return;
        }
        const auto own =
            words.size() < 2 || !isLinkType(words[1]) ? devices.end() : std::ranges::find(devices, words.front());
        if (own == devices.end()) {
            return;
        }
        if (words.size() <= devices.size() ||
            !std::ranges::all_of(std::span(words).subspan(1, devices.size()), isLinkType)) {
            rows.problems().dropLine(line.number,
                                     fmt::format("the row does not have {}", countOf(devices.size(), "link type")));
            return;
        }
        for (auto other = own + 1; other != devices.end(); ++other) {
            rows.addLinkType(*own, *other, words[1 + (other - devices.begin())]);
        }
    });
    return rows.finish("nvidia-smi topology");
}

} // namespace ringside
