#include "core/table/dataset.h"

#include "core/base/error.h"
#include "core/catalog/collectives.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace ringside {
namespace {

struct Schema {
    Kind kind;
    std::string_view name;
    Names columns;
};

const std::array<Schema, 6>& schemas() {
    static const std::array<Schema, 6> all{{
        {Kind::Sweep, "sweep",
         split("source device collective ranks dtype fusion variant strategy placement tokens hidden bytes "
               "time_us algbw_gbs busbw_gbs status reason",
               ' ')},
        {Kind::CommLog, "comm-log", split("source rank op group ranks bytes time_us count stage iteration", ' ')},
        {Kind::Serving, "serving",
         split("source series tool model isl osl concurrency gpus output_tok_s tok_s_user tok_s_gpu req_s "
               "req_s_gpu ttft_ms itl_ms latency_ms errors status reason",
               ' ')},
        {Kind::Training, "training",
         split("source model nodes gpus dp tp pp mbs gradacc zero_stage seq_len global_batch_tokens "
               "tok_s_gpu throughput step_ms mfu memory_gib status reason",
               ' ')},
        {Kind::Links, "links", split("source test from to bytes gbs latency_us link status directed", ' ')},
        {Kind::Plain, "plain", {"source"}},
    }};
    return all;
}

template <typename Operation>
Column combine(const Column& left, const Column& right, Operation operation) {
    if (const auto isBlank =
            [](const Column& column) { return column.isConstant() && column.size() > 0 && !isKnown(column.number(0)); };
        isBlank(left) || isBlank(right)) {
        return Column::constant({}, left.size());
    }
    return Column::derived(left.size(),
                           [=](std::size_t row) { return operation(left.number(row), right.number(row)); });
}

} // namespace

Rows detailsOf(const Table& details, Row parent) {
    if (!details.has(parentRowColumn)) {
        return {};
    }
    const auto own = std::ranges::equal_range(
        std::views::iota(Row{0}, static_cast<Row>(details.rowCount())), parent, {},
        [&parents = details[parentRowColumn]](Row row) { return static_cast<Row>(parents.number(row)); });
    return {own.begin(), own.end()};
}

Names Dataset::tableNames() const {
    Names names{std::string(tables::rows)};
    std::ranges::copy(std::views::keys(otherTables), std::back_inserter(names));
    return names;
}

bool Dataset::hasTable(std::string_view tableName) const {
    return tableName == tables::rows || std::ranges::count(std::views::keys(otherTables), tableName) > 0;
}

const Table& Dataset::tableNamed(std::string_view tableName) const {
    static const Table none;
    for (const auto& [itsName, other] : otherTables) {
        if (itsName == tableName) {
            return other.get();
        }
    }
    return tableName == tables::rows ? table : none;
}

void Dataset::setTable(std::string_view tableName, LazyTable other) {
    std::erase_if(otherTables, [tableName](const auto& named) { return named.first == tableName; });
    otherTables.emplace_back(tableName, std::move(other));
}

std::string_view kindName(Kind kind) {
    return schemas().at(static_cast<std::size_t>(kind)).name;
}

std::string_view kindTitle(Kind kind) {
    constexpr std::array titles{"Sweeps",        "Communication logs", "Serving runs",
                                "Training runs", "Link tests",         "Other tables"};
    return titles.at(static_cast<std::size_t>(kind));
}

Kind kindNamed(std::string_view name) {
    Names names;
    for (const Schema& schema : schemas()) {
        if (keyOf(schema.name) == keyOf(name)) {
            return schema.kind;
        }
        names.emplace_back(schema.name);
    }
    throw Error("there is no kind {}; the kinds are: {}", excerpt(name), join(names, ", "));
}

const Names& canonicalColumns(Kind kind) {
    return schemas().at(static_cast<std::size_t>(kind)).columns;
}

void deriveBandwidths(Table& sweep) {
    const Column algbw =
        combine(sweep["bytes"], sweep["time_us"], [](double bytes, double timeUs) { return bytes / (timeUs * 1000); });
    sweep.set("algbw_gbs", algbw);
    sweep.set("busbw_gbs", Column::derived(sweep.rowCount(), [algbw, collective = sweep["collective"],
                                                              ranks = sweep["ranks"]](std::size_t row) {
                  return algbw.number(row) * busFactor(collective.text(row), ranks.number(row));
              }));
}

Table canonicalTable(Kind kind, Table table) {
    table.startWith(canonicalColumns(kind));
    if (kind == Kind::Sweep) {
        deriveBandwidths(table);
    } else if (kind == Kind::Serving) {
        table.set("tok_s_gpu", combine(table["output_tok_s"], table["gpus"], std::divides()));
        table.set("req_s_gpu", combine(table["req_s"], table["gpus"], std::divides()));
    } else if (kind == Kind::Training) {
        table.set("throughput", combine(table["tok_s_gpu"], table["gpus"], std::multiplies()));
    }
    return table;
}

} // namespace ringside
