#include "ui/workbench/view_tabs.h"

#include "ui/workbench/rows_page.h"
#include "ui/workbench/view_page.h"

namespace ringside {

ViewTabs::ViewTabs() {
    setDocumentMode(true);
}

void ViewTabs::setDatasets(const Datasets& datasets) {
    const std::string shown = currentPage() ? currentPage()->viewName() : "";
    // A page analyses when it is shown, so none must be shown just because another is removed.
    const bool wasVisible = isVisible();
    hide();
    while (count() > 0) {
        delete widget(0);
    }
    for (const View& view : allViews()) {
        const auto suits = [&view](const auto& dataset) {
            return dataset->kind == view.kind && (view.tabNeeds.empty() || dataset->table.has(view.tabNeeds));
        };
        if (std::ranges::none_of(datasets, suits)) {
            continue;
        }
        auto* page = new ViewPage(view, datasets);
        connect(page, &ViewPage::exportRequested, this, &ViewTabs::exportRequested);
        addTab(page, QString::fromUtf8(view.tabTitle));
        if (view.name == shown) {
            setCurrentWidget(page);
        }
    }
    for (const auto& dataset : datasets) {
        if (dataset->kind != Kind::Plain) {
            continue;
        }
        auto* page = new RowsPage(*dataset);
        connect(page, &RowsPage::mappingRequested, this, [this, dataset] { emit mappingRequested(*dataset); });
        addTab(page, "Rows of " + QString::fromStdString(dataset->path).section('/', -1).replace('&', "&&"));
    }
    setVisible(wasVisible);
}

ViewPage* ViewTabs::currentPage() const {
    return qobject_cast<ViewPage*>(currentWidget());
}

} // namespace ringside
