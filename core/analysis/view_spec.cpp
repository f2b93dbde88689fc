#include "core/analysis/view_spec.h"

#include "core/data/error.h"
#include "core/data/numbers.h"

#include <algorithm>

namespace ringside {
namespace {

Viewport parseViewport(std::string_view text) {
    std::vector<double> edges;
    for (const std::string& edge : split(text, ',')) {
        edges.push_back(parseNumber(edge));
    }
    if (edges.size() == 4 && edges[0] < edges[1] && edges[2] < edges[3]) {
        return {{edges[0], edges[1]}, {edges[2], edges[3]}};
    }
    throw Error("a zoom is X0,X1,Y0,Y1 with X0 < X1 and Y0 < Y1, not {}", excerpt(text));
}

} // namespace

void ViewSpec::setOption(std::string_view keyAndValue) {
    const std::string_view key = keyAndValue.substr(0, keyAndValue.find('='));
    const std::string_view value = keyAndValue.substr(std::min(key.size() + 1, keyAndValue.size()));
    const double panel = key.starts_with("zoom") ? parseNumber(key.substr(4)) : unknown;
    if (key == "scale" && (value == "log" || value == "linear")) {
        logScale = value == "log";
    } else if (key == "zoom") {
        zoom[everyPanel] = parseViewport(value);
    } else if (panel >= 1 && panel < 1e6) {
        zoom[static_cast<std::size_t>(panel)] = parseViewport(value);
    } else {
        throw Error("there is no option {}; the options are: scale=log, scale=linear, zoom=X0,X1,Y0,Y1, and zoomN=… "
                    "for panel N",
                    excerpt(keyAndValue));
    }
}

} // namespace ringside
