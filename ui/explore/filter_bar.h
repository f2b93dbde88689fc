#pragma once

#include "core/workspace/workspace.h"

#include <QToolBar>

namespace ringside {

class Explorer;

/// Shows each filter and the selection as a button that removes it, so that none is ever in force unseen.
class FilterBar : public QToolBar {
public:
    explicit FilterBar(Explorer& explorer);

private:
    void refresh();
    void addChip(const char* name, const std::string& text, const std::function<void(Exploration&)>& remove);

    Explorer& m_explorer;
};

} // namespace ringside
