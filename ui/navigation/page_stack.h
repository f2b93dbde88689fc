#pragma once

#include "core/workspace/source_tree.h"
#include "ui/explore/view_requests.h"
#include "ui/navigation/surveyor.h"

#include <QStackedWidget>

namespace ringside {

class Explorer;
class OverviewPage;
class ViewPage;

/// A page that the window offers.
struct PageEntry {
    bool operator==(const PageEntry&) const = default;

    std::string key;
    std::string title;
    /// The heading that it stands under. Empty for the overview.
    std::string group;
    std::string icon;
    /// Its view has nothing to say about these sources.
    bool isSilent = false;
};

/// The pages of the sources that are shown: the overview, their views, the boards, and the rows of plain tables.
/// Each is made when it is first shown.
class PageStack : public QStackedWidget {
    Q_OBJECT

public:
    static constexpr const char* overviewKey = "overview";

    PageStack(Explorer& explorer, ViewRequests& requests);

    /// Stays on the same page if it still applies.
    void setSources(const std::vector<ListedSource>& list);
    const Datasets& datasets() const { return m_datasets; }
    void setTheme(Theme theme);

    /// In the order of the window's list.
    const std::vector<PageEntry>& entries() const { return m_entries; }
    const std::string& currentKey() const { return m_current; }
    /// Null unless a view or a board is in front.
    ViewPage* currentPage() const;
    /// Does nothing if there is no such page.
    void showPage(const std::string& key);
    /// Goes to a comparison if there is one. Otherwise a folder opens on its overview, and a file on the view that
    /// suits it best, or stays on the view in front. It leaves a board, which would not show it.
    void showOpened(bool isFolder);
    /// Goes so many pages on among those that are not silent.
    void step(int pages);
    /// Of the kind of data in front.
    void addChart();
    /// With the view in front on it.
    void addBoard();

signals:
    void entriesChanged();
    /// Another page is in front, or the one in front shows something else.
    void shownChanged();

private:
    bool offers(const std::string& key) const;
    std::vector<PageEntry> listPages() const;
    void followEntries();
    QWidget* createPage(const std::string& key);
    /// The last view that leads for these sources. Empty if none does.
    std::string leadingView(bool onlyComparisons) const;
    std::string usualPage() const;
    void surveyIfNeeded();
    void takeSurvey(const Survey& survey);

    Explorer& m_explorer;
    ViewRequests& m_requests;
    std::vector<ListedSource> m_list;
    /// Of what is selected.
    Datasets m_datasets;
    Theme m_theme = Theme::Light;
    /// The views that apply, which takes a look at the data and so is not asked again at every change.
    std::vector<View> m_views;
    std::vector<PageEntry> m_entries;
    std::map<std::string, QWidget*> m_pages;
    std::string m_current;

    OverviewPage* m_overview;
    Surveyor m_surveyor;
    Survey m_survey;
    /// What the latest survey was started with. Nothing if the sources have changed since.
    std::optional<Exploration> m_surveyed;
    Names m_silent;
};

} // namespace ringside
