#pragma once

#include "core/read/open.h"

#include <QListWidget>

namespace ringside {

/// The open sources. The views show those that are selected.
class SourceList : public QListWidget {
    Q_OBJECT

public:
    SourceList();

    /// Selects the new sources that hold data. One that is already open is replaced.
    void add(const std::vector<Source>& opened);
    void closeSelected();
    std::vector<Source> selectedSources() const;

signals:
    /// Once for each change, where the list's own signals come item by item.
    void chosen();

private:
    void remove(int row);

    /// In the order of the items.
    std::vector<Source> m_sources;
    bool m_rearranging = false;
};

} // namespace ringside
