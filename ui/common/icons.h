#pragma once

#include <QIcon>

#include <string_view>

namespace ringside {

/// One of the line drawings in icons.cpp, in the colour of the palette's text. A kind of data has one under its name.
QIcon iconNamed(std::string_view name);
QIcon iconNamed(std::string_view name, const QColor& colour);
/// A rounded square of that colour.
QIcon swatchIcon(const QColor& colour);

} // namespace ringside
