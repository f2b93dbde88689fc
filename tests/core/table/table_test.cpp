#include "core/table/groups.h"
#include "core/table/lazy_table.h"
#include "core/table/statistics/group_statistics.h"
#include "core/table/writers/csv_writer.h"
#include "tests/support/scratch.h"

#include <random>

namespace ringside {
namespace {

Table smallTable() {
    TableBuilder table({"name", "bytes"});
    table.addRow("tp10", 2048);
    table.addRow("tp2", unknown);
    table.addRow("a,b", 512);
    return table.finish();
}

std::string kept(const char* condition) {
    const Table table = smallTable();
    return cells(table.take(Filter::parse(condition).apply(table, table.allRows())), "name");
}

} // namespace

TEST(Column, GivesBackEveryCellWhateverFormItsChunksTake) {
    // Each stretch spans more than a chunk, and ends inside one.
    const std::vector<std::function<Value(int)>> stretches{
        [](int) { return Value(7); },
        [](int at) { return Value(at % 5); },
        [](int at) { return at % 9 == 0 ? Value() : Value(at); },
        [](int at) { return Value(at * -0.37); },
        [](int at) { return Value(4294967290.0 + at); },
        [](int at) { return Value(std::to_string(at) + "x"); },
        [](int at) { return at % 700 == 0 ? Value("text") : Value(at); },
    };
    std::vector<Value> expected;
    for (const auto& cell : stretches) {
        for (int at = 0; at < 140'000; ++at) {
            expected.push_back(cell(at));
        }
    }
    const Column column = computeColumn(expected.size(), [&](Row row) { return expected[row]; });
    ASSERT_EQ(column.size(), expected.size());
    for (std::size_t row = 0; row < expected.size(); ++row) {
        ASSERT_TRUE(column.at(row) == expected[row]) << "row " << row;
    }
}

TEST(Table, LeavesUnknownWhatAJoinedTableLacks) {
    Table other(1);
    other.fill("extra", 1);
    EXPECT_EQ(cells(Table::concat(std::vector{smallTable(), other}), "bytes extra"), "2048,;,;512,;,1");
}

TEST(Table, StartsWithSomeColumnsAndChangesNoOtherThatSharesItsNames) {
    Table first = smallTable();
    Table second = smallTable();
    Table other = smallTable();
    first.startWith({"op", "bytes"});
    second.startWith({"op", "bytes"});
    other.startWith({"bytes"});
    second.fill("rank", 3);
    EXPECT_THAT(first.names(), ElementsAre("op", "bytes", "name"));
    EXPECT_THAT(other.names(), ElementsAre("bytes", "name"));
    EXPECT_EQ(cells(Table::concat(std::array{first, second}).take(Rows{0, 5}), "op bytes name rank"),
              ",2048,tp10,;,512,a,b,3");
}

TEST(Table, ListsItsColumnsWhenOneIsMissing) {
    EXPECT_THAT(errorOf([] { smallTable()["byte"]; }), AllOf(HasSubstr("'byte'"), HasSubstr("name, bytes")));
}

TEST(Groups, ComeInNaturalOrderWithUnknownLast) {
    const Table table = smallTable();
    EXPECT_EQ(cells(table.take(Groups(table, {"name"}).firstRows()), "name"), "a,b;tp2;tp10");
    EXPECT_EQ(cells(table.take(Groups(table, {"bytes"}).firstRows()), "bytes"), "512;2048;");
}

TEST(Groups, AgreeWithAMapForFewKeysAndForMany) {
    for (const unsigned variety : {3U, 40U, 5000U}) {
        std::mt19937 random(variety);
        TableBuilder builder({"a", "b", "c"});
        std::map<std::array<std::size_t, 3>, Rows> expected;
        for (Row row = 0; row < 3000; ++row) {
            const std::array<std::size_t, 3> key{random() % variety, random() % variety, random() % 2};
            builder.addRow(key[0], key[1], key[2]);
            expected[key].push_back(row);
        }
        const Groups groups(builder.finish(), {"a", "b", "c"});
        ASSERT_EQ(groups.size(), expected.size());
        std::size_t at = 0;
        for (const auto& [key, rows] : expected) {
            ASSERT_TRUE(std::ranges::equal(groups[at++], rows));
        }
    }
}

TEST(Groups, OfEnoughRowsForSeveralThreadsKeepTheirOrderAndTheirNumbers) {
    // Some values come up in both halves, in another order, and some in only one.
    const std::array<std::vector<Value>, 2> halves{{{"b", 7, {}, "a"}, {"a", "c", 3, 7}}};
    constexpr Row rowCount = 400'000;
    TableBuilder builder({"key", "row"});
    for (Row row = 0; row < rowCount; ++row) {
        builder.addRow(halves.at(2 * row / rowCount)[row % 4], row);
    }
    const Table table = builder.finish();
    const Groups groups(table, {"key"});
    EXPECT_EQ(cells(table.take(groups.firstRows()), "key row"), "3,200002;7,1;a,3;b,0;c,200001;,2");
    std::vector<std::pair<std::size_t, double>> countsAndLastRows;
    for (const Distribution& rows : distributionsOf(table["row"], {groups.begin(), groups.end()})) {
        countsAndLastRows.emplace_back(rows.count(), rows.max());
    }
    using testing::Pair;
    EXPECT_THAT(countsAndLastRows, ElementsAre(Pair(50'000, 399'998), Pair(100'000, 399'999), Pair(100'000, 399'996),
                                               Pair(50'000, 199'996), Pair(50'000, 399'997), Pair(50'000, 199'998)));
}

TEST(Filter, KeepsMatchingRowsAndNeverTakesUnknownForZero) {
    EXPECT_EQ(kept("name=tp2,tp10"), "tp10;tp2");
    EXPECT_EQ(kept("name=a,b"), "a,b");
    EXPECT_EQ(kept("name!=tp2"), "tp10;a,b");
    EXPECT_EQ(kept("bytes>=2KiB"), "tp10");
    EXPECT_EQ(kept("bytes<2KiB"), "a,b");
    EXPECT_EQ(kept("bytes=0"), "");
    EXPECT_EQ(kept("bytes="), "tp2");
}

TEST(Filter, RefusesWhatIsNoCondition) {
    EXPECT_THAT(errorOf([] { Filter::parse("bytes"); }), HasSubstr("not a condition"));
    EXPECT_THAT(errorOf([] { Filter::parse("bytes<big"); }), HasSubstr("'big' is not a number"));
}

TEST(CsvWriter, WritesEveryRowOfALongTableInOrder) {
    for (const std::size_t rows : {0, 2048, 4097, 11'000}) {
        Table table(rows);
        table.set("row", computeColumn(rows, [](Row row) { return row; }));
        std::string expected = "row\n";
        for (std::size_t row = 0; row < rows; ++row) {
            expected += std::to_string(row) + "\n";
        }
        std::ostringstream written;
        writeCsv(table, written);
        EXPECT_TRUE(written.str() == expected) << rows;
    }
}

TEST(CsvWriter, KeepsPrecisionAndKeepsTextFromRunning) {
    TableBuilder table({"text", "number"});
    table.addRow("=SUM(A1)", -0.1234567890123);
    table.addRow("say \"a,b\"", 35634282496);
    table.addRow("", unknown);
    std::ostringstream out;
    writeCsv(table.finish(), out);
    EXPECT_EQ(out.str(), "text,number\n'=SUM(A1),-0.1234567890123\n\"say \"\"a,b\"\"\",35634282496\n,\n");
}

TEST(Filters, AThousandIsDecimalInARateAndBinaryElsewhere) {
    Table table(2);
    for (const char* column : {"tok_s_gpu", "tokens"}) {
        table.set(column, Column::ofNumbers({10'100, 10'300}));
    }
    EXPECT_EQ(Filter::parse("tok_s_gpu>10k").apply(table, table.allRows()).size(), 2);
    EXPECT_EQ(Filter::parse("tokens>10k").apply(table, table.allRows()).size(), 1);
}

TEST(LazyTables, OneThatFailedIsReadAgain) {
    const LazyTable lazy([tries = 0]() mutable { return ++tries == 1 ? throw Error("not now") : Table(3); });
    EXPECT_EQ(errorOf([&lazy] { lazy.get(); }), "not now");
    EXPECT_EQ(lazy.get().rowCount(), 3);
}

} // namespace ringside
