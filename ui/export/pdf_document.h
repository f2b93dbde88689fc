#pragma once

#include "ui/plot/canvas.h"

#include <QBuffer>
#include <QPdfWriter>

namespace ringside {

/// A PDF in memory, whose bytes depend on nothing but what is painted.
class PdfDocument {
public:
    /// The canvas is `layoutWidth` units across.
    PdfDocument(const QString& title, QSizeF inches, double layoutWidth);

    Canvas& canvas() { return *m_canvas; }
    void newPage() { m_writer.newPage(); }
    /// Nothing may be painted after it.
    std::string finish();

private:
    QBuffer m_buffer;
    QPdfWriter m_writer;
    std::unique_ptr<Canvas> m_canvas;
};

} // namespace ringside
