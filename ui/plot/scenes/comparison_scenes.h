#pragma once

#include "ui/plot/scenes/scenes.h"

namespace ringside {

/// The hover text of a pair, which these columns name.
QStringList describeChange(const ViewResult& result, const Names& naming, std::size_t row);
QColor verdictColour(std::string_view verdict);

// A file each.
Scene changeMapScene(const ViewResult& result);
Scene pairedRowsScene(const ViewResult& result, const ViewSpec& spec);
Scene shiftedFrontiersScene(const ViewResult& result, const ViewSpec& spec);

} // namespace ringside
