#include "core/formats/generic/mapping.h"

#include "core/base/error.h"
#include "core/formats/time_units.h"

#include <fmt/core.h>

#include <map>

namespace ringside {
namespace {

using enum Mappable::Type;

std::string_view unitOf(std::string_view name) {
    return name.substr(name.rfind('_') + 1);
}

std::vector<Mappable> columnsOf(const std::vector<Mappable>& results,
                                std::initializer_list<std::pair<const char*, Mappable::Type>> others) {
    std::vector<Mappable> columns;
    columns.reserve(results.size());
    for (const Mappable& result : results) {
        columns.push_back({result.column, result.type, true});
    }
    for (const auto& [names, type] : others) {
        for (const std::string& name : split(names, ' ')) {
            columns.push_back({name, type});
        }
    }
    return columns;
}

} // namespace

std::string unitInHeader(std::string_view header) {
    header = header.substr(0, header.find_last_not_of(")] ") + 1);
    const std::size_t start = header.find_last_of("([_ ") + 1;
    return start == 0 || contains(header.substr(start), "/") ? "" : keyOf(header.substr(start));
}

Names Mappable::spellings() const {
    Names names{column};
    if (type == Time) {
        for (const char* unit : {"ns", "us", "ms", "s"}) {
            addOnce(names, column.substr(0, column.rfind('_') + 1) + unit);
        }
    }
    return names;
}

std::string Mappable::spellingOf(std::string_view header) const {
    // The unit must stand apart, or "times" and "steps" would be in seconds.
    const std::string spelling = type == Time ? spellingInUnitOf(header) : column;
    return !spelling.empty() && keyOf(header) == keyOf(spelling) ? spelling : "";
}

std::string Mappable::spellingInUnitOf(std::string_view header) const {
    const std::string unit = unitInHeader(header);
    for (const std::string& spelling : spellings()) {
        if (microsecondsPer(unitOf(spelling)) == microsecondsPer(unit)) {
            return spelling;
        }
    }
    return {};
}

double Mappable::factorOf(std::string_view spelling) const {
    return type == Time ? microsecondsPer(unitOf(spelling)) / microsecondsPer(unitOf(column)) : 1;
}

const std::vector<Mappable>& mappableColumns(Kind kind) {
    static const std::map<Kind, std::vector<Mappable>> byKind{
        {Kind::Sweep,
         columnsOf({{"time_us", Time}}, {{"bytes", Size},
                                         {"tokens hidden ranks", Count},
                                         {"strategy collective dtype fusion variant placement device status", Text}})},
        {Kind::CommLog,
         columnsOf({{"time_us", Time}},
                   {{"op", Text}, {"bytes", Size}, {"rank ranks iteration", Count}, {"group stage", Text}})},
        {Kind::Serving,
         columnsOf(
             {{"output_tok_s"}, {"tok_s_user"}, {"req_s"}, {"ttft_ms", Time}, {"itl_ms", Time}, {"latency_ms", Time}},
             {{"concurrency", Count},
              {"request_rate", Rate},
              {"gpus errors", Count},
              {"isl osl", Number},
              {"deployment model status", Text}})},
        {Kind::Training, columnsOf({{"tok_s_gpu"}, {"step_ms", Time}, {"mfu"}, {"tflops_gpu"}},
                                   {{"dp tp pp cp mbs gradacc gpus nodes zero_stage seq_len global_batch", Count},
                                    {"memory_gib", Number},
                                    {"model status", Text}})},
        {Kind::Plain, {}},
    };
    if (!byKind.contains(kind)) {
        throw Error("a table cannot be opened as {}", kindName(kind));
    }
    return byKind.at(kind);
}

std::string missingColumns(Kind kind, const Names& mapped) {
    Names results;
    for (const Mappable& column : mappableColumns(kind)) {
        if (column.isResult) {
            results.push_back(column.column);
        }
    }
    if (without(results, mapped) == results) {
        return fmt::format("a result ({})", join(results, " or "));
    }
    const bool sized = isOneOf("bytes", mapped) || without({"tokens", "hidden"}, mapped).empty();
    return kind == Kind::Sweep && !sized ? "a size (bytes, or tokens and hidden)" : "";
}

} // namespace ringside
