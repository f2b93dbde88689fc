#pragma once

#include <QImage>

#include <string>

namespace ringside {

/// Of an RGB32 image, with its dots per metre. Several times faster than Qt's writer, which tries every filter on every
/// row, and then uses zlib.
std::string encodePng(const QImage& image);

} // namespace ringside
