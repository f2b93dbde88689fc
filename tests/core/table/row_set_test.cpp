// Each fast path over sets of rows is held to the plain way of doing the same.

#include "core/table/groups.h"
#include "core/table/representatives.h"
#include "core/table/statistics/group_statistics.h"
#include "core/table/statistics/sorted_groups.h"
#include "core/table/statistics/sorting.h"
#include "tests/support/scratch.h"

#include <algorithm>

namespace ringside {
namespace {

Rows listOf(const RowSet& rows) {
    return {rows.begin(), rows.end()};
}

Rows someOf(const Table& table, unsigned oneIn) {
    Rows rows = table.allRows();
    std::erase_if(rows, [oneIn](Row row) { return (row * 2654435761U >> 8U) % oneIn != 0; });
    return rows;
}

/// A stretch in each form of chunk, none ending on a word. It is long enough for several threads.
Table tableOfEveryForm() {
    constexpr std::size_t length = 70'001;
    const auto gapped = [](Row row, double number) { return row % 9 == 0 ? unknown : number; };
    Column cells = Column::constant(7, length);
    cells.append(computeColumn(length, [&](Row row) { return gapped(row, row % 11); }));
    cells.append(computeColumn(length, [&](Row row) { return gapped(row, row % 1000); }));
    cells.append(computeColumn(length, [](Row row) { return 4294967294.0 - row; }));
    cells.append(computeColumn(length, [&](Row row) { return gapped(row, row % 2000 * 0.5 - 100); }));
    cells.append(computeColumn(length, [](Row row) { return row % 700 == 0 ? Value("text") : Value(row % 500); }));
    cells.append(Column::derived(length, [](std::size_t row) { return 7 / static_cast<double>(row % 3); }));
    Table table(cells.size());
    table.set("cell", cells);
    table.set("group", computeColumn(cells.size(), [](Row row) { return row % 5; }));
    return table;
}

} // namespace

TEST(RowSet, IsARisingListOfItsRows) {
    const RowSet rows(Rows{200, 63, 5, 64, 63});
    EXPECT_THAT(listOf(rows), ElementsAre(5, 63, 64, 200));
    EXPECT_EQ(std::pair(rows.front(), rows.back()), std::pair(5U, 200U));
    EXPECT_FALSE(rows.contains(6) || rows.contains(1000));
    EXPECT_EQ(rows.countWithin(6, 200), 2);
    EXPECT_EQ(rows.firstWithin(65, 201), 200);
    EXPECT_EQ(rows.firstWithin(65, 200), std::nullopt);
    EXPECT_THAT(listOf(rows - RowSet::upTo(64)), ElementsAre(64, 200));
    EXPECT_EQ((rows - RowSet(Rows{200})).back(), 64);
    EXPECT_TRUE(RowSet::upTo(0).empty());
    EXPECT_EQ(RowSet::upTo(128).size(), 128);
}

TEST(RowSet, IsFilteredAsItsCellsCompare) {
    const Table table = tableOfEveryForm();
    const Column& cells = table["cell"];
    const std::vector<std::pair<std::string, std::function<bool(Row)>>> conditions{
        {"cell>7", [&](Row row) { return cells.number(row) > 7; }},
        {"cell>=6.5", [&](Row row) { return cells.number(row) >= 6.5; }},
        {"cell<7", [&](Row row) { return cells.number(row) < 7; }},
        {"cell<=-0.5", [&](Row row) { return cells.number(row) <= -0.5; }},
        {"cell<=1e12", [&](Row row) { return isKnown(cells.number(row)); }},
        {"cell>=4294967294", [&](Row row) { return cells.number(row) >= 4294967294; }},
        {"cell=7,text", [&](Row row) { return cells.number(row) == 7 || cells.text(row) == "text"; }},
        {"cell!=", [&](Row row) { return cells.at(row).known(); }},
    };
    for (const Rows& rows : {table.allRows(), someOf(table, 50)}) {
        for (const auto& [condition, holds] : conditions) {
            Rows expected;
            std::ranges::copy_if(rows, std::back_inserter(expected), holds);
            EXPECT_TRUE(listOf(Filter::parse(condition).narrow(table, rows)) == expected) << condition;
            EXPECT_TRUE(Filter::parse(condition).apply(table, rows) == expected) << condition;
        }
    }
}

TEST(RowSet, HasTheValuesOfItsRowsAlone) {
    const Table table = tableOfEveryForm();
    for (const Rows& rows : {someOf(table, 2), someOf(table, 5000), Rows()}) {
        EXPECT_TRUE(table["cell"].distinct(RowSet(rows)) == table["cell"].distinct(rows));
    }
    const RowSet blank = Filter::parse("cell=,text").narrow(table, table.everyRow());
    EXPECT_FALSE(blank.empty() || table["cell"].hasNumber(blank));
    EXPECT_TRUE(table["cell"].hasNumber(table.everyRow() - blank));
}

TEST(Column, GivesTheNumbersOfRowsInAnyOrder) {
    const Table table = tableOfEveryForm();
    Rows rows = someOf(table, 2);
    std::ranges::reverse(rows);
    const Column taken = Column::ofNumbers(table["cell"].numbers(rows));
    for (std::size_t at = 0; at < rows.size(); ++at) {
        ASSERT_TRUE(taken.at(at) == Value(table["cell"].number(rows[at]))) << "row " << rows[at];
    }
}

TEST(SortTogether, PutsUnknownLastAndKeepsEqualRowsRising) {
    std::vector<double> numbers{2, -unknown, 0.0, -1e300, 2, -0.0, -3};
    Rows rows{9, 1, 5, 3, 2, 6, 7};
    sortTogether(numbers, rows);
    EXPECT_THAT(rows, ElementsAre(3, 7, 5, 6, 2, 9, 1));
    EXPECT_THAT(numbers, ElementsAre(-1e300, -3, 0, 0, 2, 2, testing::IsNan()));
}

TEST(SortedGroups, GiveAnySubsetTheStatisticsThatSortingItWould) {
    const Table table = tableOfEveryForm();
    const SortedGroups sorted(table, {"group"}, table["cell"]);
    const auto statisticsOf = [](const Distribution& numbers) {
        return std::tuple(numbers.count(), numbers.min(), numbers.quantile(0.25), numbers.median(), numbers.max(),
                          numbers.whiskers(), numbers.outlierCount(), numbers.outliers(), numbers.sum());
    };
    for (const Rows& rows : {table.allRows(), someOf(table, 7), someOf(table, 3000)}) {
        const Groups groups(table, rows, {"group"});
        ASSERT_EQ(groups.size(), sorted.size());
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const SortedGroups::Share share = sorted.shareOf(group, rows);
            EXPECT_EQ(share.first, groups[group].front());
            // The numbers are halves, so their sum is exact in any order.
            EXPECT_TRUE(statisticsOf(share.numbers) ==
                        statisticsOf(Distribution(table["cell"].knownNumbers(groups[group]))));
            EXPECT_TRUE(std::ranges::equal(sorted.rowsOf(group, rows), groups[group]));
        }
    }
    EXPECT_EQ(sorted.shareOf(0, Rows{1, 9}).first, std::nullopt);
}

TEST(Representatives, CountTheRowsOfEachStep) {
    Column stage = Column::constant("init", 100);
    stage.append(Column::constant("train", 200));
    Table table(stage.size());
    table.set("stage", stage);
    table.set("call", computeColumn(stage.size(), [](Row row) { return row; }));
    const RowSet rows = Filter::parse("call>=70").narrow(table, table.everyRow());

    const Representatives::Chosen steps = Representatives(table, {"stage"}).among(rows);
    EXPECT_THAT(steps.rows, ElementsAre(70, 100));
    EXPECT_EQ(steps.countBehind(Rows{70}), 30);
    EXPECT_EQ(steps.countBehind(steps.rows), 230);
    const Representatives::Chosen each = Representatives(table, {"stage", "call"}).among(rows);
    EXPECT_EQ(each.rows.size(), 230);
    EXPECT_EQ(each.countBehind(Rows{70}), 1);

    table.set("rank", computeColumn(stage.size(), [](Row row) { return row % 3; }));
    const Representatives::Chosen mingled = Representatives(table, {"rank"}).among(rows);
    EXPECT_THAT(mingled.rows, ElementsAre(70, 71, 72));
    EXPECT_THAT(mingled.counts, ElementsAre(77, 77, 76));
}

TEST(Column, ReadsAndTakesCellsOfEveryForm) {
    const Table table = tableOfEveryForm();
    const Column& cells = table["cell"];
    std::vector<double> read(cells.size() - 10);
    cells.readNumbers(7, read);
    for (std::size_t at = 0; at < read.size(); ++at) {
        ASSERT_TRUE(Value(read[at]) == Value(cells.number(at + 7))) << "row " << at + 7;
    }
    Column coded = computeColumn(90'000, [](Row row) { return row % 7 == 0 ? Value() : Value(row % 200); });
    coded.append(computeColumn(90'000, [](Row row) { return row % 3 == 0 ? Value("text") : Value(row % 150 + 0.5); }));
    Rows rows = someOf(Table(coded.size()), 3);
    std::ranges::reverse(rows);
    const Column taken = coded.take(rows);
    for (std::size_t at = 0; at < rows.size(); ++at) {
        ASSERT_TRUE(taken.at(at) == coded.at(rows[at])) << "row " << rows[at];
    }
}

TEST(DistributionsOf, AreThoseOfEachGroupWhetherOrNotItsRowsRise) {
    const Table table = tableOfEveryForm();
    Rows falling = someOf(table, 2);
    std::ranges::reverse(falling);
    for (const Rows& rows : {table.allRows(), falling, someOf(table, 100)}) {
        const Groups groups(table, rows, {"group"});
        const std::vector<Distribution> all = distributionsOf(table["cell"], {groups.begin(), groups.end()});
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const Distribution alone(table["cell"].knownNumbers(groups[group]));
            EXPECT_EQ(std::pair(all[group].count(), all[group].sum()), std::pair(alone.count(), alone.sum()));
        }
    }
}

TEST(Partition, TalliesAnySubsetAsGroupingItWould) {
    struct Sum {
        Rows rows;
        double total = 0;

        void operator+=(const Sum& later) {
            rows.insert(rows.end(), later.rows.begin(), later.rows.end());
            total += later.total;
        }
    };
    const auto add = [](Sum& sum, Row row, double number) { sum += {{row}, knownOr(number, 0)}; };
    const Table table = tableOfEveryForm();
    for (const Names& columns : {Names{"group"}, Names{}}) {
        const Partition partition(table, columns);
        for (const Rows& rows : {table.allRows(), someOf(table, 3000)}) {
            const Groups groups(table, rows, columns);
            const std::vector<Sum> sums = partition.tally<Sum>(rows, add, table["cell"]);
            ASSERT_EQ(sums.size(), groups.size());
            for (std::size_t group = 0; group < groups.size(); ++group) {
                EXPECT_TRUE(std::ranges::equal(sums[group].rows, groups[group]));
                EXPECT_EQ(sums[group].total, Distribution(table["cell"].knownNumbers(groups[group])).sum());
            }
        }
    }
}

} // namespace ringside
