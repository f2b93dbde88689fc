#pragma once

#include "core/workspace/workspace.h"

#include <QToolBar>

namespace ringside {

class Explorer;

/// Shows each filter and the selection as a button that removes it, so that none is ever in force unseen.
class FilterBar : public QToolBar {
public:
    explicit FilterBar(Explorer& explorer);

    /// It takes what room there is, so that no filter can push the other tools out of the window.
    QSize sizeHint() const override { return {100, 0}; }

private:
    void refresh();
    void addChip(const char* name, const std::string& text, const std::function<void(Exploration&)>& remove);

    Explorer& m_explorer;
};

} // namespace ringside
