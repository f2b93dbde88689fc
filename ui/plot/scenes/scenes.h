#pragma once

#include "core/base/units.h"
#include "core/views/views.h"
#include "ui/plot/lettering.h"

namespace ringside {

/// Lays out an analysis, with its title, finding and notes. Any thread may call it.
Scene sceneOf(const Analysis& analysis, Theme theme = Theme::Light);

/// A note may end in a clause that names a flag, which is of no use away from the command line.
void dropCommandAdvice(QStringList& notes);

/// A small figure of each strategy at one point, fastest on top, from that point's boxplot. It needs a box.
Scene pointScene(const ViewResult& boxplot, Theme theme);

/// Builds a mark's hover text, leaving out what is unknown.
class HoverText {
public:
    explicit HoverText(std::string_view heading) : m_lines{plainText(heading)} {}

    HoverText& add(std::string_view name, const Value& value, std::string_view unit = {});
    const QStringList& lines() const { return m_lines; }

private:
    QStringList m_lines;
};

// A file each.
Scene heatmapScene(const ViewResult& result, const ViewSpec& spec);
Scene strategyMapScene(const ViewResult& result, const ViewSpec& spec);
Scene regretScene(const ViewResult& result, const ViewSpec& spec);
Scene determinismScene(const ViewResult& result, const ViewSpec& spec);
Scene boxplotScene(const ViewResult& result, const ViewSpec& spec);
Scene iterationsScene(const ViewResult& result, const ViewSpec& spec);
Scene curvesScene(const ViewResult& result, const ViewSpec& spec);
Scene breakdownScene(const ViewResult& result, const ViewSpec& spec);
Scene stragglersScene(const ViewResult& result, const ViewSpec& spec);
Scene paretoScene(const ViewResult& result, const ViewSpec& spec);
Scene parallelScene(const ViewResult& result, const ViewSpec& spec);
Scene tuningScene(const ViewResult& result, const ViewSpec& spec);
Scene whatIfScene(const ViewResult& result, const ViewSpec& spec);
Scene comparisonScene(const ViewResult& result, const ViewSpec& spec);

} // namespace ringside
