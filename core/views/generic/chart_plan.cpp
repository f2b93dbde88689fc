#include "core/views/generic/chart_plan.h"

#include "core/base/error.h"
#include "core/table/groups.h"
#include "core/views/generic/columns.h"

#include <algorithm>

namespace ringside {

namespace {

/// More series or panels than this are no help to someone who did not ask for them.
constexpr std::size_t mostPickedValues = 12;

using Setting = ChartableColumns::Setting;

/// Hands out each column of a table once.
class Picker {
public:
    Picker(const Subject& subject, Names taken) : m_columns(subject), m_taken(std::move(taken)) {}

    std::string measure() {
        const Names free = without(m_columns.measures, m_taken);
        return take(free.empty() ? "" : free.front());
    }

    std::string remark() {
        const Names free = without(m_columns.remarks, m_taken);
        return take(free.empty() ? "" : free.front());
    }

    /// The setting with the most values, and one of numbers if there is any.
    std::string axis() {
        return best([](const Setting& setting) { return setting.valueCount + (setting.isNumeric ? 1'000'000 : 0); });
    }

    /// A setting with few values, and one of text if there is any.
    std::string category() {
        return best([](const Setting& setting) -> std::size_t {
            return setting.valueCount > mostPickedValues ? 0 : 1 + (setting.isNumeric ? 0 : 1);
        });
    }

    /// For a table whose numbers all look like settings, the last of them is most likely the result.
    std::string number() {
        std::string found = measure();
        std::size_t place = 0;
        return found.empty() ? best([&place](const Setting& setting) { return setting.isNumeric ? ++place : 0; })
                             : found;
    }

private:
    /// The first with the highest score above 0.
    std::string best(const std::function<std::size_t(const Setting&)>& scoreOf) {
        std::pair<std::size_t, std::string> leader;
        for (const Setting& setting : m_columns.settings) {
            if (const std::size_t score = isOneOf(setting.name, m_taken) ? 0 : scoreOf(setting); score > leader.first) {
                leader = {score, setting.name};
            }
        }
        return take(leader.second);
    }

    std::string take(std::string name) {
        m_taken.push_back(name);
        return name;
    }

    ChartableColumns m_columns;
    Names m_taken;
};

void pickAxes(ChartPlan& chart, Picker& picker) {
    const auto fill = [&picker](std::string& column, std::string (Picker::*pick)()) {
        column = column.empty() ? (picker.*pick)() : column;
    };
    if (chart.showsSpread()) {
        chart.x = chart.x.empty() ? chart.y : chart.x;
        chart.y.clear();
        fill(chart.x, &Picker::number);
        return;
    }
    if (chart.aggregate != "count") {
        fill(chart.mark == "cell" ? chart.value : chart.y, &Picker::number);
    }
    fill(chart.x, chart.mark == "bar" || chart.mark == "box" ? &Picker::category : &Picker::axis);
    fill(chart.x, &Picker::axis);
    fill(chart.x, &Picker::measure);
    fill(chart.x, &Picker::remark);
    if (chart.mark == "cell") {
        fill(chart.y, &Picker::axis);
    } else if (chart.x.empty() && chart.mark.empty()) {
        chart.mark = "histogram";
        std::swap(chart.x, chart.y);
    }
}

std::string markFor(const ChartPlan& chart, const Table& table) {
    const Field across = table.field(chart.x);
    if (across.isNumeric() && !chart.y.empty()) {
        return across.role == Field::Role::Measure || chart.aggregate == "none" ? "point" : "line";
    }
    return chart.aggregate == "none" ? "point" : "bar";
}

bool isSetting(const Table& table, const std::string& column) {
    return table.field(column).role == Field::Role::Setting;
}

void check(const ChartPlan& chart, const Subject& subject) {
    std::ignore = subject.table.select(without(unionOf(chart.keys(), {chart.measured()}), {""}));
    if (chart.mark == "cell" && chart.y.empty()) {
        throw Error("cells need a second column to tell them apart").with({Remedy::viewSetting("name it", "y")});
    }
    if (chart.mark == "box" && chart.y.empty()) {
        throw Error("boxes need a column of numbers").with({Remedy::viewSetting("name it", "y")});
    }
    if (chart.aggregate == "none" && (chart.mark == "cell" || chart.mark == "bar")) {
        throw Error("a {} stands for all its rows, so it needs an aggregate", chart.mark)
            .with({Remedy::viewSetting("draw each row", "mark", "point")});
    }
    const std::string& column = chart.measured();
    if (chart.aggregate != "count" && !column.empty() && !subject.table[column].hasNumber(subject.table.everyRow())) {
        throw Error("the column {} holds no numbers", excerpt(column))
            .with({Remedy::viewSetting("count its rows", "aggregate", "count")});
    }
    if (!chart.showsSpread() && chart.aggregate != "none" && isOneOf(column, chart.keys())) {
        throw Error("the column {} cannot both tell marks apart and be summed up", excerpt(column));
    }
}

} // namespace

ChartPlan::ChartPlan(const ViewSpec& spec)
    : mark(spec.option("mark")), aggregate(spec.option("aggregate")), x(spec.x), y(spec.y), value(spec.option("value")),
      by(spec.by), facet(spec.option("facet")) {}

ChartPlan::ChartPlan(const Subject& subject, const ViewSpec& spec) : ChartPlan(spec) {
    if (!sliceColumnsOfAnyTable(subject, spec).empty() && subject.table["source"].distinct(subject.rows).size() > 1) {
        throw Error("the files have different columns, so none are picked")
            .with({Remedy::viewSetting("name one", "y")});
    }
    Picker picker(subject, unionOf(by, {x, y, value, facet}));
    // Someone who names the axis has named the groups too, and gets no others.
    const bool picksGroups = x.empty() && (y.empty() || !showsSpread());
    pickAxes(*this, picker);
    if (x.empty()) {
        throw Error("no column of the table suits an axis").with({Remedy::viewSetting("name one", "x")});
    }
    if (picksGroups && by.empty() && mark != "cell") {
        by = without({picker.category()}, {""});
    }
    if (picksGroups && facet.empty()) {
        facet = picker.category();
        const auto restates = [&](const Names& columns) {
            return Groups(subject.table, subject.rows, unionOf(columns, {facet})).size() ==
                   Groups(subject.table, subject.rows, columns).size();
        };
        // One that only restates the colours or the axis would leave a single series or place in each panel.
        if (!facet.empty() && (restates(by) || (!showsSpread() && isSetting(subject.table, x) && restates({x})))) {
            facet.clear();
        }
    }
    mark = mark.empty() ? markFor(*this, subject.table) : mark;
    if (measured().empty()) {
        aggregate = "count";
    } else if (aggregate.empty() || mark == "box" || showsSpread()) {
        aggregate = "median";
    }
    check(*this, subject);

    picked = {{"mark", mark}, {"x", x}, {"y", y}, {"value", value}, {"by", join(by, ",")}, {"facet", facet}};
    std::erase_if(picked, [given = spec.settings()](const auto& setting) {
        return setting.second.empty() || given.contains(setting.first);
    });
}

const std::string& ChartPlan::measured() const {
    if (showsSpread()) {
        return x;
    }
    return mark == "cell" ? value : y;
}

Names ChartPlan::keys() const {
    return without(unionOf(unionOf({x, mark == "cell" ? y : ""}, by), {facet}), {""});
}

} // namespace ringside
