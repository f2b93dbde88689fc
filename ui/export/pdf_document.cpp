#include "ui/export/pdf_document.h"

#include <QHashFunctions>
#include <QUuid>

namespace ringside {

PdfDocument::PdfDocument(const QString& title, QSizeF inches, double layoutWidth) : m_writer(&m_buffer) {
    // Qt writes the fonts in the order of a hash table.
    QHashSeed::setDeterministicGlobalSeed();
    m_buffer.open(QIODevice::WriteOnly);
    m_writer.setCreator("Ringside");
    m_writer.setTitle(title);
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    // These would otherwise hold a random number and the time.
    m_writer.setDocumentId(QUuid::createUuidV5(QUuid(), title));
    m_writer.setDocumentXmpMetadata(R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"/>)");
#endif
    m_writer.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
    m_writer.setPageMargins({});
    m_canvas = std::make_unique<Canvas>(m_writer, m_writer.width() / layoutWidth);
}

std::string PdfDocument::finish() {
    m_canvas.reset();
    std::string bytes = m_buffer.data().toStdString();
    // Blanked, not cut, since a PDF finds its objects by their offsets.
    for (const char* entry : {"\n/CreationDate (", "\n/ModDate ("}) {
        if (const std::size_t start = bytes.find(entry); start != std::string::npos) {
            const std::size_t length = bytes.find(')', start) - start;
            bytes.replace(start + 1, length, length, ' ');
        }
    }
    return bytes;
}

} // namespace ringside
