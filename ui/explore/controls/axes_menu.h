#pragma once

#include "core/views/view.h"

#include <QToolButton>

namespace ringside {

/// Adds, hides, moves and inverts the axes of parallel coordinates. It hides itself for any other view.
class AxesMenu : public QToolButton {
    Q_OBJECT

public:
    AxesMenu();

    void offer(const ViewResult& result, const ViewSpec& spec);
    /// The metric's axis stays last.
    void moveAxis(std::size_t from, std::size_t to);
    void invertAxis(std::size_t axis);

signals:
    void chosen(const std::string& key, const std::string& value);

private:
    Names m_axes;
    std::string m_metric;
    Names m_inverted;
};

} // namespace ringside
