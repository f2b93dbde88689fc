#pragma once

#include "ui/export/page.h"

#include <QImage>

namespace ringside {

inline const Names figureFormats{"png", "svg", "pdf"};

/// The slow part of making a file's content, for any thread.
using Encoding = std::function<std::string()>;

/// The suffix in lower case, without its dot.
std::string formatOf(const std::string& path);
/// Throws an Error unless its suffix is one of the `figureFormats`.
void checkFigurePath(const std::string& path);

// These paint, which only the GUI thread may do. Each throws an Error on an impossible size.
QImage paintImage(const Drawing& figure, const Page& page, int dpi);
std::string paintSvg(const Drawing& figure, const Page& page);
Encoding paintAs(const std::string& format, const Drawing& figure, const PageSetup& options);

/// Paints in the format of the path's suffix, and returns the slow rest: encoding and writing, for any thread.
/// Either part throws an Error, and a file that exists is replaced whole or not at all.
std::function<void()> paintFile(const std::string& path, const Drawing& figure, const PageSetup& options);

} // namespace ringside
