#pragma once

#include "core/formats/open.h"

#include <QPlainTextEdit>

namespace ringside {

/// The formats, hardware and versions of the selected sources, as text to copy.
class DetailsPanel : public QPlainTextEdit {
public:
    DetailsPanel();

    void describe(const std::vector<Source>& sources);
};

} // namespace ringside
