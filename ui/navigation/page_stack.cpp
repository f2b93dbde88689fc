#include "ui/navigation/page_stack.h"

#include "ui/explore/explorer.h"
#include "ui/explore/panels/rows_page.h"
#include "ui/explore/view_page.h"
#include "ui/navigation/overview_page.h"

#include <filesystem>
#include <ranges>

namespace ringside {

namespace {

std::string rowsKey(const Dataset& plain) {
    return "rows/" + plain.path;
}

/// Only what can change a finding, or its picture.
Exploration asSurveyed(Exploration state) {
    std::erase_if(state.views, [&state](const auto& view) { return state.boardOf(view.first) != nullptr; });
    for (ViewSpec& spec : std::views::values(state.views)) {
        spec.zoom.clear();
    }
    std::erase_if(state.views, [](const auto& view) { return view.second == ViewSpec(); });
    return {.filters = state.filters, .excluded = state.excluded, .views = state.views, .style = state.style};
}

bool isSmall(const Datasets& datasets) {
    constexpr std::size_t mostRows = 100'000;
    constexpr std::size_t mostFiles = 1000;
    std::size_t rows = 0;
    for (const auto& dataset : datasets) {
        // Events and requests are read only when they are asked for, and may be millions.
        rows += dataset->hasTable(tables::events) || dataset->hasTable(tables::requests) ? mostRows + 1
                                                                                         : dataset->table.rowCount();
    }
    return rows <= mostRows && datasets.size() <= mostFiles;
}

} // namespace

PageStack::PageStack(Explorer& explorer, ViewRequests& requests)
    : m_explorer(explorer), m_requests(requests), m_overview(new OverviewPage(requests)) {
    setObjectName("pages");
    addWidget(m_overview);
    connect(&requests, &ViewRequests::pageRequested, this, &PageStack::showPage);
    connect(&m_surveyor, &Surveyor::progressed, this, &PageStack::takeSurvey);
    connect(m_overview, &OverviewPage::findingChosen, this, [this](const Finding& finding) {
        m_explorer.change("slice", [&finding](Exploration& state) {
            state.slices[finding.kind] = finding.slice;
            state.views[finding.page].zoom.clear();
        });
        showPage(finding.page);
        currentWidget()->setFocus();
    });
    connect(&explorer, &Explorer::changed, this, [this] {
        followEntries();
        surveyIfNeeded();
    });
}

ViewPage* PageStack::currentPage() const {
    return qobject_cast<ViewPage*>(currentWidget());
}

bool PageStack::offers(const std::string& key) const {
    return std::ranges::count(m_entries, key, &PageEntry::key) > 0;
}

std::vector<PageEntry> PageStack::listPages() const {
    const Exploration& state = m_explorer.state();
    if (m_datasets.empty() && (m_list.empty() || state.boards.empty())) {
        return {};
    }
    std::vector<View> views = m_views;
    std::ranges::copy(state.addedCharts(m_datasets), std::back_inserter(views));
    std::ranges::stable_sort(views, {}, &View::question);

    std::vector<PageEntry> entries{{overviewKey, "Overview", "", "overview"}};
    for (const NamedBoard& board : state.boards) {
        entries.push_back({boardKey(board.name), board.name, "Boards", "board"});
    }
    for (const View& view : views) {
        const std::string key = viewKey(view);
        entries.push_back(
            {key, pageTitleOf(view), std::string(wordsOf(view.question)),
             std::string(view.question == Question::Own ? "chart" : kindName(view.kind.value_or(Kind::Plain))),
             isOneOf(key, m_silent) && key != m_current});
    }
    for (const auto& plain : ofKind(m_datasets, Kind::Plain)) {
        entries.push_back({rowsKey(*plain), "Rows of " + std::filesystem::path(plain->path).filename().string(),
                           std::string(wordsOf(Question::Own)), "plain"});
    }
    return entries;
}

void PageStack::followEntries() {
    const std::vector<PageEntry> before = std::exchange(m_entries, listPages());
    if (before == m_entries) {
        return;
    }
    std::erase_if(m_pages, [this](const auto& page) {
        if (!offers(page.first)) {
            removeWidget(page.second);
            // Later, since the change may have come from the page itself.
            page.second->deleteLater();
        }
        return !offers(page.first);
    });
    emit entriesChanged();
    if (!offers(m_current)) {
        // A board that was renamed has a new key, in the same place.
        const auto place =
            static_cast<std::size_t>(std::ranges::find(before, m_current, &PageEntry::key) - before.begin());
        const bool isRenamed =
            before.size() == m_entries.size() && place < before.size() && m_current.starts_with(boardKey(""));
        showPage(isRenamed ? m_entries[place].key : usualPage());
    }
}

std::string PageStack::leadingView(bool onlyComparisons) const {
    std::string key;
    for (const View& view : m_views) {
        if (view.leads != nullptr && (view.compares || !onlyComparisons) && view.leads(ofKind(m_datasets, view.kind))) {
            key = viewKey(view);
        }
    }
    return key;
}

std::string PageStack::usualPage() const {
    if (m_datasets.size() > 1 || m_views.empty()) {
        return overviewKey;
    }
    const std::string leading = leadingView(false);
    return leading.empty() ? viewKey(m_views.front()) : leading;
}

void PageStack::setSources(const std::vector<ListedSource>& list) {
    m_list = list;
    const std::vector<Source> sources = shownSources(list);
    m_datasets = datasetsOf(sources);
    m_views = Exploration().openViews(m_datasets);
    m_overview->describe(m_datasets, problemsOf(sources));
    m_surveyor.cancel();
    m_surveyed.reset();
    m_silent.clear();
    // A page of rows holds its table, which has just been replaced.
    for (auto page = m_pages.begin(); page != m_pages.end();) {
        if (auto* views = qobject_cast<ViewPage*>(page->second)) {
            // One that no longer applies goes next, and must not analyse first.
            if (std::ranges::count(listPages(), page->first, &PageEntry::key) > 0) {
                views->setData(m_list, m_datasets, m_theme);
            }
            ++page;
        } else {
            delete page->second;
            page = m_pages.erase(page);
        }
    }
    followEntries();
    showPage(m_current);
    emit shownChanged();
}

void PageStack::setTheme(Theme theme) {
    m_theme = theme;
    m_overview->display(m_survey, theme);
    for (ViewPage* page : findChildren<ViewPage*>()) {
        page->setData(m_list, m_datasets, theme);
    }
}

QWidget* PageStack::createPage(const std::string& key) {
    for (const auto& plain : ofKind(m_datasets, Kind::Plain)) {
        if (rowsKey(*plain) == key) {
            auto* page = new RowsPage(*plain);
            connect(page, &RowsPage::mappingRequested, this,
                    [this, plain] { emit m_requests.mappingRequested(*plain); });
            return page;
        }
    }
    auto* page = new ViewPage(key, m_explorer, m_requests);
    page->setData(m_list, m_datasets, m_theme);
    connect(page, &ViewPage::updated, this, &PageStack::shownChanged);
    connect(page, &ViewPage::updated, this, &PageStack::surveyIfNeeded);
    return page;
}

void PageStack::showPage(const std::string& key) {
    if (!offers(key)) {
        return;
    }
    m_current = key;
    if (key != overviewKey && !m_pages.contains(key)) {
        addWidget(m_pages[key] = createPage(key));
    }
    setCurrentWidget(key == overviewKey ? m_overview : m_pages[key]);
    surveyIfNeeded();
    emit shownChanged();
}

void PageStack::showOpened(bool isFolder) {
    if (const std::string leading = leadingView(isFolder); !leading.empty()) {
        showPage(leading);
    } else if (isFolder) {
        showPage(overviewKey);
    } else if ((m_current == overviewKey || m_explorer.state().boardOf(m_current) != nullptr) && !m_views.empty()) {
        showPage(viewKey(m_views.front()));
    }
}

void PageStack::step(int pages) {
    std::vector<PageEntry> offered = m_entries;
    std::erase_if(offered, [this](const PageEntry& entry) { return entry.isSilent && entry.key != m_current; });
    if (const auto count = std::ssize(offered); count > 0) {
        showPage(
            offered[(std::ranges::find(offered, m_current, &PageEntry::key) - offered.begin() + pages + count) % count]
                .key);
    }
}

void PageStack::addChart() {
    if (m_datasets.empty()) {
        return;
    }
    const Pane* pane = currentPage() ? currentPage()->activePane() : nullptr;
    const Kind usual = m_datasets.back()->kind;
    std::string key;
    m_explorer.change("new chart", [&](Exploration& state) {
        key = state.addChart(pane ? pane->view().kind.value_or(usual) : usual);
    });
    showPage(key);
}

void PageStack::addBoard() {
    if (m_datasets.empty()) {
        return;
    }
    const Pane* pane = currentPage() ? currentPage()->activePane() : nullptr;
    std::string key;
    m_explorer.change("new board", [&](Exploration& state) {
        key = state.addBoard();
        if (pane) {
            state.addPane(key, pane->view(), m_list);
        }
    });
    showPage(key);
}

void PageStack::surveyIfNeeded() {
    // Behind another page, a survey only finds the silent views. It waits for the figure, and is spared large sources.
    const Pane* pane = currentPage() ? currentPage()->activePane() : nullptr;
    const bool isWanted =
        m_current == overviewKey || (!m_surveyed && pane != nullptr && pane->shown().analysis && isSmall(m_datasets));
    if (!isWanted || m_datasets.empty() || m_surveyed == asSurveyed(m_explorer.state())) {
        return;
    }
    if (!std::exchange(m_surveyed, asSurveyed(m_explorer.state()))) {
        m_overview->display(m_survey = {}, m_theme);
    }
    m_surveyor.start(m_datasets, asSurveyed(m_explorer.state()));
}

void PageStack::takeSurvey(const Survey& survey) {
    m_overview->display(m_survey = survey, m_theme);
    // A view that a filter has emptied is still worth offering.
    if (survey.isDone && m_surveyed && m_surveyed->filters.empty() && m_surveyed->excluded.empty()) {
        m_silent = survey.silent;
        followEntries();
    }
}

} // namespace ringside
