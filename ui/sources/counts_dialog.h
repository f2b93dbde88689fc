#pragma once

#include "core/formats/open.h"
#include "core/views/stated_counts.h"
#include "ui/common/form_dialog.h"

class QSpinBox;

namespace ringside {

/// Shows the GPU and rank counts of some sources with where each came from, and takes corrections.
class CountsDialog : public FormDialog {
public:
    CountsDialog(std::vector<StatedCount> counts, const Overrides& given, QWidget* parent);

    /// For each file whose count was changed. An unknown value takes an earlier entry back.
    Overrides facts() const;

private:
    std::vector<StatedCount> m_counts;
    std::vector<QSpinBox*> m_entries;
};

} // namespace ringside
