#pragma once

#include "core/base/message.h"

#include <QWidget>

namespace ringside {

class Explorer;
class Pane;
class ViewRequests;

/// The notes of a figure that the user can act on, each beside a button that does it.
class AdviceBar : public QWidget {
public:
    AdviceBar(Explorer& explorer, ViewRequests& requests);

    /// Null for none.
    void showAdviceOf(const Pane* pane);

private:
    void carryOut(const Remedy& remedy);

    Explorer& m_explorer;
    ViewRequests& m_requests;
    const Pane* m_pane = nullptr;
    Messages m_advice;
};

} // namespace ringside
