// What a column is, where Ringside does not know its name.

#include "core/table/column.h"
#include "core/table/field.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <ranges>

namespace ringside {
namespace {

using Role = Field::Role;
using Better = Field::Better;

struct UnitSign {
    std::string_view lastWord;
    std::string_view unit;
    Better better;
};

constexpr std::array unitSigns = std::to_array<UnitSign>({
    {"ns", "ns", Better::Lower},
    {"us", "µs", Better::Lower},
    {"µs", "µs", Better::Lower},
    {"ms", "ms", Better::Lower},
    {"seconds", "s", Better::Lower},
    {"gbs", "GB/s", Better::Higher},
    {"pct", "%", Better::Neither},
    {"gib", "GiB", Better::Neither},
    {"mhz", "MHz", Better::Neither},
});

bool namesNote(const Names& words) {
    // The number of a repeat is an id too: rows that differ only in it are what a median is for.
    const Names counted = without(words, {"file", "no", "nr", "num", "number", "n", "idx", "index", "i"});
    const bool countsRepeats = counted.size() == 1 && hasAny(counted, {"rep", "repeat", "repetition", "trial", "run",
                                                                       "attempt", "round", "replicate", "sample"});
    const bool countsRows = words.size() == 1 && hasAny(words, {"i", "idx", "index", "row"});
    const bool isId = hasAny(words, {"id", "uuid"}) &&
                      !hasAny(words, {"gpu", "device", "host", "node", "model", "commit", "config", "build"});
    return countsRepeats || countsRows || isId ||
           hasAny(words, {"date", "datetime", "timestamp", "started", "created", "pid", "jobid", "runid", "seed",
                          "unnamed", "comment", "comments", "note", "notes", "remark", "remarks", "description"});
}

std::optional<Role> roleByName(const Names& words, const Field& field) {
    if (namesNote(words)) {
        return Role::Note;
    }
    if (field.better != Better::Neither || (!field.unit.empty() && !field.holdsBytes()) ||
        hasAny(words, {"mean", "avg", "median", "std"})) {
        return Role::Measure;
    }
    return hasAny(words, {"size", "bytes", "batch", "step", "epoch", "threads", "length", "len"})
               ? std::optional(Role::Setting)
               : std::nullopt;
}

/// Evenly spread, since a sample shows what a column holds without sorting millions of cells.
Rows sampleOf(std::size_t rowCount) {
    constexpr std::size_t sampleSize = 4000;
    Rows sample;
    for (std::size_t row = 0; row < rowCount; row += rowCount / sampleSize + 1) {
        sample.push_back(static_cast<Row>(row));
    }
    return sample;
}

/// People choose settings such as 1, 2, 3 or 8, 16, 32, and measurements never come out that way.
bool isRegular(const std::vector<Value>& values) {
    const auto keepsPace = [&values](auto pace) {
        return std::ranges::all_of(std::views::iota(std::size_t{2}, std::max<std::size_t>(values.size(), 2)),
                                   [&](std::size_t at) {
                                       return pace(values[at].number(), values[at - 1].number()) ==
                                              pace(values[1].number(), values[0].number());
                                   });
    };
    return values.size() > 2 && (keepsPace(std::minus()) || keepsPace(std::divides()));
}

Role roleByCells(const Field& field, const std::vector<Value>& values, std::size_t cellCount) {
    constexpr std::size_t mostNames = 40;
    const bool repeats = 2 * values.size() <= cellCount;
    if (!field.isNumeric()) {
        return repeats || values.size() <= mostNames ? Role::Setting : Role::Note;
    }
    if (values.back().isLongInteger()) {
        return Role::Note;
    }
    return (repeats && values.size() <= mostNames) || isRegular(values) ? Role::Setting : Role::Measure;
}

} // namespace

Field fieldNamed(std::string_view name) {
    if (std::optional<Field> known = knownField(name)) {
        return std::move(*known);
    }
    Field field{.name = std::string(name), .title = std::string(name)};
    const Names words = wordsIn(name);
    if (words.empty()) {
        return field;
    }
    if (const auto* sign = std::ranges::find(unitSigns, words.back(), &UnitSign::lastWord); sign != unitSigns.end()) {
        field.unit = sign->unit;
        field.better = sign->better;
    } else if (words.back() == "bytes") {
        field.unit = "B";
    } else if (hasAny(words, {"throughput", "bandwidth", "flops", "gflops", "tflops", "speedup", "accuracy", "qps"})) {
        field.better = Better::Higher;
    } else if (hasAny(words, {"latency", "time", "duration", "loss"})) {
        field.better = Better::Lower;
    }
    field.role = roleByName(words, field).value_or(Role::Measure);
    return field;
}

std::string headingOfColumn(std::string_view name) {
    Field field = fieldNamed(name);
    const auto isOfIdentifier = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || isDigit(letter) || letter == '_';
    };
    if (field.title == field.name && std::ranges::all_of(name, isOfIdentifier)) {
        Names words = split(name, '_');
        words.resize(words.size() - (field.unit.empty() || field.holdsBytes() || words.size() == 1 ? 0 : 1));
        for (std::string& word : words) {
            const bool isAcronym = isOneOf(
                word, Spellings{"gpu", "cpu", "kv", "sm", "id", "tp", "dp", "pp", "ep", "mfu", "nccl", "ttft", "itl"});
            word = isAcronym ? upperCase(word) : word;
            word = word == "gpus" ? "GPUs" : word;
        }
        field.title = capitalised(join(words, " "));
    }
    return field.label();
}

std::optional<Field::Role> roleNamed(std::string_view name) {
    const Field field = fieldNamed(name);
    return knownField(name) ? field.role : roleByName(wordsIn(name), field);
}

Field fieldOf(std::string_view name, const Column& cells) {
    Field field = fieldNamed(name);
    const Rows sample = sampleOf(cells.size());
    const std::vector<Value> values = cells.distinct(sample);
    if (values.empty()) {
        return field;
    }
    // A stray word, such as "OOM", does not make a column of numbers one of names.
    const std::size_t numberCount = cells.knownNumbers(sample).size();
    const auto textCount =
        static_cast<std::size_t>(std::ranges::count_if(sample, [&cells](Row row) { return !cells.text(row).empty(); }));
    const bool isNumeric = numberCount > 0 && numberCount >= textCount;
    // A user's own table may use one of our names for something else.
    if (knownField(name)) {
        if (field.isNumeric() == isNumeric || field.type == Field::Type::Path) {
            return field;
        }
        field = {.name = field.name, .title = field.name};
    }
    const bool isWhole =
        std::ranges::none_of(values, [](const Value& value) { return std::abs(std::fmod(value.number(), 1)) > 0; });
    const Field::Type numberType = isWhole ? Field::Type::Integer : Field::Type::Real;
    field.type = isNumeric ? numberType : Field::Type::Text;
    const std::optional<Role> named = roleByName(wordsIn(name), field);
    const bool nameDecides = named && (named == Role::Note || (isNumeric && (named == Role::Measure || isWhole)));
    field.role = nameDecides ? *named : roleByCells(field, values, numberCount + textCount);
    return field;
}

} // namespace ringside
