#include "ui/explore/view_tabs.h"

#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"
#include "ui/explore/rows_page.h"
#include "ui/explore/view_page.h"

namespace ringside {

ViewTabs::ViewTabs(Explorer& explorer) : m_explorer(explorer) {
    setObjectName("views");
    setDocumentMode(true);
    connect(this, &QTabWidget::currentChanged, this, &ViewTabs::shownChanged);
}

ViewPage* ViewTabs::pageAt(int tab) const {
    return qobject_cast<ViewPage*>(widget(tab));
}

ViewPage* ViewTabs::currentPage() const {
    return pageAt(currentIndex());
}

void ViewTabs::setDatasets(const Datasets& datasets) {
    m_datasets = datasets;
    const QString front = tabText(currentIndex());
    {
        const QSignalBlocker quiet(this);
        placeViews();
        placePlainTables();
        int tab = count() - 1;
        while (tab > 0 && tabText(tab) != front) {
            --tab;
        }
        setCurrentIndex(tab);
    }
    emit shownChanged();
}

void ViewTabs::placeViews() {
    int tab = 0;
    for (const View& view : allViews()) {
        const Datasets own = datasetsFor(view, m_datasets);
        ViewPage* page = pageAt(tab) && &pageAt(tab)->view() == &view ? pageAt(tab) : nullptr;
        if (!applies(view, own)) {
            delete page;
            continue;
        }
        if (page) {
            page->setData(own, m_theme);
        } else {
            page = new ViewPage(view, m_explorer);
            page->setData(own, m_theme);
            connect(page, &ViewPage::updated, this, &ViewTabs::shownChanged);
            connect(page, &ViewPage::exportRequested, this, &ViewTabs::exportRequested);
            connect(page, &ViewPage::countsRequested, this, &ViewTabs::countsRequested);
            connect(page, &ViewPage::tuningRequested, this, &ViewTabs::tuningRequested);
            connect(page, &ViewPage::sweepRequested, this, &ViewTabs::sweepRequested);
            insertTab(tab, page, QString::fromUtf8(view.tabTitle));
        }
        ++tab;
    }
    while (count() > tab) {
        delete widget(tab);
    }
}

void ViewTabs::placePlainTables() {
    for (const auto& dataset : ofKind(m_datasets, Kind::Plain)) {
        auto* page = new RowsPage(*dataset);
        connect(page, &RowsPage::mappingRequested, this, [this, dataset] { emit mappingRequested(*dataset); });
        addTab(page, "Rows of " + menuText(dataset->path).section('/', -1));
    }
}

void ViewTabs::setTheme(Theme theme) {
    m_theme = theme;
    setDatasets(Datasets(m_datasets));
}

void ViewTabs::showOpened() {
    for (int tab = 0; pageAt(tab); ++tab) {
        if (const View& view = pageAt(tab)->view();
            view.leads != nullptr && view.leads(ofKind(m_datasets, view.kind))) {
            setCurrentIndex(tab);
        }
    }
}

void ViewTabs::showView(const std::string& key) {
    for (int tab = 0; pageAt(tab); ++tab) {
        if (viewKey(pageAt(tab)->view()) == key) {
            setCurrentIndex(tab);
        }
    }
}

} // namespace ringside
