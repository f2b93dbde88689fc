#include "core/formats/comm/deepspeed_lines.h"

#include "core/base/numbers.h"
#include "core/catalog/collectives.h"
#include "core/formats/comm/aicb_epochs.h"
#include "core/io/text/log_lines.h"
#include "core/io/text/search.h"

#include <algorithm>

namespace ringside::deepspeed {
namespace {

constexpr std::size_t npos = std::string_view::npos;

double leadingNumber(std::string_view text) {
    text = trim(text);
    return parseNumber({text.begin(), std::ranges::find_if_not(text, [](char c) { return isDigit(c) || c == '.'; })});
}

double versionCode(std::string_view version) {
    const Names parts = split(version, '.');
    return parts.size() < 3 ? unknown
                            : 1e6 * leadingNumber(parts[0]) + 1e3 * leadingNumber(parts[1]) + leadingNumber(parts[2]);
}

/// From the last "[Rank N]" in the text before a record.
double rankIn(std::string_view prefix) {
    const std::size_t at = prefix.rfind("ank ");
    return at != npos && at >= 2 && prefix[at - 2] == '[' ? leadingNumber(prefix.substr(at + 4)) : unknown;
}

/// As `trim`, and faster where a text has the usual single space at an end.
std::string_view unpadded(std::string_view text) {
    text.remove_prefix(text.starts_with(' ') ? 1 : 0);
    text.remove_suffix(text.ends_with(' ') ? 1 : 0);
    return trim(text);
}

/// Calls `visit(name, value, closed)` for each "name: value" between bars; `closed` tells that a bar follows it.
template <typename Visit>
void forEachField(std::string_view text, Visit visit) {
    std::size_t start = 0;
    std::size_t colon = npos;
    const auto endField = [&](std::size_t end) {
        const bool goOn = colon == npos || visit(unpadded(text.substr(start, colon - start)),
                                                 unpadded(text.substr(colon + 1, end - colon - 1)), end < text.size());
        std::tie(start, colon) = std::pair(end + 1, npos);
        return goOn;
    };
    const auto take = [&](std::size_t at) {
        colon = text[at] == ':' ? std::min(colon, at) : colon;
        return text[at] == ':' || endField(at);
    };
    if (forEachOf(text, take, '|', ':')) {
        endField(text.size());
    }
}

class LineParser {
public:
    void parse(std::string_view line, std::size_t number) {
        std::size_t at = findText(line, callTag);
        if (at == npos) {
            parseOther(line);
        }
        // Progress bars and other ranks can put several records on one line.
        while (at != npos) {
            const std::string_view prefix = line.substr(0, at);
            line.remove_prefix(at);
            const std::size_t next = findText(line.substr(1), callTag);
            at = next == npos ? npos : next + 1;
            parseCall(line.substr(0, at), rankIn(prefix), number);
        }
    }

    Parsed finish() {
        m_parsed.table = m_rows.finish();
        return std::move(m_parsed);
    }

private:
    void parseCall(std::string_view record, double rank, std::size_t number) {
        std::string_view call;
        std::string_view caller;
        std::string_view group;
        double timeMs = unknown;
        double bytes = unknown;
        forEachField(record, [&](std::string_view name, std::string_view value, bool closed) {
            if (name == "comm op") {
                call = value;
            } else if (name == "time (ms)") {
                timeMs = parseNumber(value);
            } else if (name == "comm group") {
                call = aicb::withoutEnumPrefix(call);
                group = aicb::withoutEnumPrefix(value);
            } else if (name == "[Caller Func") {
                caller = value.substr(0, value.find(']'));
            }
            // A size that was cut off before its unit would pass for bytes.
            else if (name == "msg size" && (closed || value.ends_with('B'))) {
                bytes = parseSize(value);
            }
            return name != "msg size";
        });
        if (aicb::isComputation(call)) {
            return;
        }
        if (!call.empty() && timeMs >= 0 && bytes >= 0) {
            m_rows.addRow(rank, canonicalCollective(call), group, call, caller, bytes, convertUnit(timeMs, 1000));
        } else {
            m_parsed.problems.dropLine(number, "a call with no readable time or size: " + excerpt(trim(record)));
        }
    }

    void parseOther(std::string_view line) {
        if (const std::size_t timers = line.find("time (ms) |"); timers != npos) {
            if (knownOr(rankIn(line.substr(0, timers)), 0) == 0) {
                parseTimers(line.substr(timers));
            }
        } else if (line.find("After initializing ZeRO optimizer") != npos) {
            mark(SetUpEnd, unknown);
        } else if (const std::size_t world = line.find(" world_size ..."); world != npos) {
            mark(WorldSize, parseNumber(trim(line.substr(line.rfind('.') + 1))));
        } else if (const std::size_t epoch = line.find("--epoch ");
                   epoch != npos && contains(line, "micro_step time")) {
            mark(numberAfter(line, "--epoch ") == 0 ? SetUpEpochEnd : EpochEnd,
                 convertUnit(numberAfter(line, "micro_step time"), 1000));
        } else if (line.find("DeepSpeed info: version=") != npos) {
            mark(Version, versionCode(fieldAfter(line, "version=")));
        }
    }

    /// A step is its forward, backward and optimizer timers; the others are parts of those.
    void parseTimers(std::string_view timers) {
        constexpr std::string_view microSuffix = "_microstep";
        double totalMs = 0;
        int parts = 0;
        bool micro = false;
        bool forward = false;
        forEachField(timers, [&](std::string_view name, std::string_view value, bool /*closed*/) {
            if (name.ends_with(microSuffix)) {
                micro = true;
                name.remove_suffix(microSuffix.size());
            }
            if (isOneOf(name, Spellings{"fwd", "forward", "bwd", "backward", "step"})) {
                forward = forward || name.starts_with('f');
                totalMs += leadingNumber(value);
                ++parts;
            }
            return true;
        });
        // The timers have two decimals, so their sum is a whole number of microseconds.
        if (forward) {
            mark(micro ? MicroStepEnd : StepEnd, parts == 3 ? std::round(totalMs * 1000) : unknown);
        }
    }

    void mark(Meaning meaning, double value) { m_parsed.markers.push_back({m_rows.rowCount(), meaning, value}); }

    TableBuilder m_rows{{"rank", "op", "group", "call", "caller", "bytes", "time_us"}};
    Parsed m_parsed;
};

} // namespace

Parsed parseLines(const TextBlock& block) {
    LineParser parser;
    forEachLine(block, [&parser](std::string_view line, std::size_t number) { parser.parse(line, number); });
    return parser.finish();
}

std::vector<IterationEnd> endsMeaning(const std::vector<Marker>& markers, Meaning meaning) {
    std::vector<IterationEnd> ends;
    for (const Marker& marker : markers) {
        if (marker.meaning == meaning) {
            ends.push_back({marker.rowsBefore, marker.value});
        }
    }
    return ends;
}

double valueMeaning(const std::vector<Marker>& markers, Meaning meaning) {
    const auto found = std::ranges::find(markers, meaning, &Marker::meaning);
    return found == markers.end() ? unknown : found->value;
}

} // namespace ringside::deepspeed
