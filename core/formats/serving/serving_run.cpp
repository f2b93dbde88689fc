#include "core/formats/serving/serving_run.h"

#include "core/base/numbers.h"
#include "core/catalog/statuses.h"
#include "core/io/storage/links.h"
#include "core/io/text/secrets.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <regex>

namespace ringside {
namespace {

constexpr double leastOutputPercent = 80;

double concurrencyNamedByFolder(const std::string& path) {
    static const std::regex plain(R"((?:^|[-_])(?:(?:concurrency|conc|c)[-_=]?(\d+)|(\d+)c)(?:$|[-_]))",
                                  std::regex::icase);
    // "c16none" is a load with a label, but "c5n" is a machine type and "c3f9a" a hash.
    static const std::regex labelled(R"(^(?:concurrency|conc|c)(\d+)[a-z]{3,}$)", std::regex::icase);
    const std::string folder = std::filesystem::absolute(path).lexically_normal().parent_path().filename();
    std::smatch match;
    return std::regex_search(folder, match, plain) || std::regex_search(folder, match, labelled)
               ? parseNumber(match.str(match[1].matched ? 1 : 2))
               : unknown;
}

} // namespace

double firstPositive(std::initializer_list<double> candidates) {
    const auto* found = std::ranges::find_if(candidates, [](double candidate) { return candidate > 0; });
    return found == candidates.end() ? unknown : *found;
}

bool isPercentile(std::string_view statistic) {
    return statistic.starts_with('p') && isKnown(parseNumber(statistic.substr(1)));
}

void setGpus(Table& row, double count, std::string_view origin) {
    row.fill("gpus", positiveOrUnknown(count));
    row.fill("gpus_from", count > 0 ? origin : "");
}

void setLoad(Table& row, double concurrency, double requestRate, const Input& input, Problems& problems) {
    concurrency = positiveOrUnknown(concurrency);
    requestRate = positiveOrUnknown(requestRate);
    // Only a file with a folder has such a name: for pasted text it would be the working directory's.
    if (!isKnown(concurrency) && !isKnown(requestRate) && input.file.storage->find(input.file.path)) {
        concurrency = concurrencyNamedByFolder(input.file.path);
        if (isKnown(concurrency)) {
            problems.note(fmt::format("the concurrency of {} comes from the folder's name", concurrency));
        }
    }
    row.fill("concurrency", concurrency);
    row.fill("request_rate", requestRate);
}

void setMeasuredLengths(Table& row, double input, double output) {
    row.fill("isl_mean", positiveOrUnknown(input));
    row.fill("osl_mean", positiveOrUnknown(output));
}

bool checkRetokenized(Table& row, double share, Problems& problems) {
    const bool isShort = 100 * share < leastOutputPercent;
    if (isShort) {
        row.fill("output_share_pct", 100 * share);
        problems.warn(fmt::format("retokenized, the outputs have under {} % of the tokens that were counted, so the "
                                  "throughput may be too high",
                                  leastOutputPercent));
    }
    return !isShort;
}

void checkLengths(Table& row, Problems& problems) {
    const auto of = [&row](const char* column) { return row[column].number(0); };
    if (const double percent = 100 * of("osl_mean") / of("osl"); percent < leastOutputPercent) {
        row.fill("output_share_pct", percent);
        problems.warn(fmt::format("outputs are short: on average under {} % of the {} tokens that were asked for",
                                  leastOutputPercent, of("osl")));
    }
    // A chat template adds a few dozen tokens to any prompt.
    constexpr double templateTokens = 100;
    if (std::abs(of("isl_mean") - of("isl")) > templateTokens + 0.3 * of("isl")) {
        problems.warn(fmt::format("on average, inputs are far from the {} tokens that were asked for", of("isl")));
    }
}

void addOwnColumn(Table& row, std::string name, const Value& value, Problems& problems) {
    static const Names ours =
        unionOf(canonicalColumns(Kind::Serving), split("label workload warning place repeats doubt pooled", ' '));
    if (!value.known() || name.empty()) {
        return;
    }
    if (namesSecret(name) || holdsSecret(value.text())) {
        problems.note(fmt::format("{} may hold a secret, and is left out", excerpt(name)));
        return;
    }
    while (row.has(name) || isOneOf(name, ours)) {
        name.insert(0, "file_");
    }
    // Tags are saved as text.
    const Value number = parseNumber(value.text());
    if (number.known() && number.toString() == value.text()) {
        row.fill(name, number);
    } else {
        row.fill(name, isLink(value.text()) ? Value(nameOfLink(value.text())) : value);
    }
}

void setOutcome(Table& row, double errors, std::string reason, Problems& problems) {
    if (reason.empty() && !isKnown(firstPositive({row["req_s"].number(0), row["output_tok_s"].number(0)}))) {
        reason = errors > 0 ? fmt::format("all {} requests failed", errors) : "no request finished";
    } else if (reason.empty() && errors > 0) {
        problems.warn(fmt::format("{} request{} failed; the metrics cover the others", errors, errors == 1 ? "" : "s"));
    }
    row.fill("errors", errors);
    row.fill("status", reason.empty() ? status::ok : status::failed);
    row.fill("reason", reason);
}

} // namespace ringside
