#pragma once

#include <QTreeWidget>

namespace ringside {

class PageStack;

/// Lists the pages under the questions that they answer. Those with nothing to say are folded away at its end.
class PageList : public QTreeWidget {
public:
    explicit PageList(PageStack& pages);

private:
    void rebuild();
    void markCurrent();

    PageStack& m_pages;
};

} // namespace ringside
