#pragma once

#include "core/base/strings.h"

#include <QWidget>

#include <map>

class QCheckBox;

namespace ringside {

/// A box to tick for each of some names.
class TickList : public QWidget {
    Q_OBJECT

public:
    explicit TickList(const char* name);

    /// Each name with its label. The ticks stay.
    void offer(const std::vector<std::pair<std::string, std::string>>& choices);
    /// The box can no longer be ticked, and its tool tip says why. An empty cause allows it again.
    void forbid(const std::string& name, const std::string& cause);
    /// Does not signal. A name that is not offered gets a box too, so that no part of a plan is hidden.
    void setTicked(const Names& names);
    /// Those that were set first, in their order, and then the others.
    const Names& ticked() const { return m_ticked; }

signals:
    void changed();

private:
    QCheckBox& boxOf(const std::string& name, const std::string& label);

    std::map<std::string, QCheckBox*> m_boxes;
    Names m_ticked;
};

} // namespace ringside
