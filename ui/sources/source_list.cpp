#include "ui/sources/source_list.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"

#include <QInputDialog>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <fmt/core.h>

#include <ranges>
#include <set>

namespace ringside {

class SourceList::Node : public QTreeWidgetItem {
public:
    Node(std::size_t place, const SourceNode& node, const std::string& title, const std::string& wholeTitle)
        : source(place), part(node.part), files(node.datasets.size()) {
        for (const auto& dataset : node.datasets) {
            kinds.insert(dataset->kind);
        }
        const bool isFolder = kinds.size() > 1 || (!node.children.empty() && !part.path.empty());
        const std::string_view icon = kinds.empty() ? "problem" : kindName(*kinds.begin());
        setIcon(0, iconNamed(isFolder ? "folder" : icon));
        setNames(*this, QString::fromStdString(printable(title)), QString::fromStdString(printable(wholeTitle)));
        if (files == 1) {
            const Dataset& only = *node.datasets.front();
            setToolTip(0, plainToolTip(QString::fromStdString(fmt::format(
                              "{}\n{} · {}", only.path, countOf(only.table.rowCount(), "row"), only.format))));
        }
        Names titles(node.children.size());
        std::ranges::transform(node.children, titles.begin(), &SourceNode::title);
        const Names shortTitles = withoutSharedEnds(titles);
        for (std::size_t at = 0; at < titles.size(); ++at) {
            addChild(new Node(place, node.children[at], shortTitles[at], titles[at]));
        }
    }

    std::optional<Kind> kindSharedWith(const Node& other) const {
        const auto shared = std::ranges::find_first_of(kinds, other.kinds);
        return shared == kinds.end() ? std::nullopt : std::optional(*shared);
    }

    bool liesWithin(const Node& other) const {
        return this == &other || (parent() != nullptr && static_cast<const Node*>(parent())->liesWithin(other));
    }

    std::size_t source;
    SourcePart part;
    std::size_t files;
    std::set<Kind> kinds;
};

SourceList::SourceList() {
    makePlain(*this, "sources");
    setAccessibleName("Sources");
    setSelectionMode(ExtendedSelection);
    setUniformRowHeights(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &SourceList::takeSelection);
}

std::size_t SourceList::placeOf(const std::string& path) const {
    return std::ranges::find(m_sources, path, [](const ListedSource& listed) { return listed.source.path; }) -
           m_sources.begin();
}

bool SourceList::has(const std::string& path) const {
    return placeOf(path) < m_sources.size();
}

std::vector<SourceList::Node*> SourceList::allNodes() {
    std::vector<Node*> nodes;
    for (QTreeWidgetItemIterator item(this); *item; ++item) {
        nodes.push_back(static_cast<Node*>(*item));
    }
    return nodes;
}

bool SourceList::isBaseline(const Node& node) const {
    const ListedSource& listed = m_sources[node.source];
    return node.parent() ? listed.baselinePart == node.part : listed.source.isBaseline;
}

void SourceList::rebuild() {
    const QScopedValueRollback rearranging(m_rearranging, true);
    const auto keyOfNode = [](const Node& node) {
        const QTreeWidgetItem* root = node.treeWidget()->topLevelItem(static_cast<int>(node.source));
        return std::tuple(root->data(0, Qt::AccessibleDescriptionRole).toString(), node.part.kind, node.part.path);
    };
    std::map<std::invoke_result_t<decltype(keyOfNode), const Node&>, std::pair<bool, bool>> openAndCurrent;
    for (const Node* node : allNodes()) {
        openAndCurrent[keyOfNode(*node)] = {node->isExpanded(), node == currentItem()};
    }
    const int scrolled = verticalScrollBar()->value();
    clear();
    for (std::size_t place = 0; place < m_sources.size(); ++place) {
        const SourceNode tree = treeOf(m_sources[place].source);
        addTopLevelItem(new Node(place, tree, tree.title, m_sources[place].source.path));
    }
    setRootIsDecorated(allNodes().size() > m_sources.size());
    for (Node* node : allNodes()) {
        // A source that is opened by itself shows its first level.
        const bool opens = node->parent() == nullptr && m_sources.size() < 3;
        const auto [isOpen, isCurrent] = openAndCurrent.try_emplace(keyOfNode(*node), opens, false).first->second;
        node->setExpanded(isOpen);
        if (isCurrent) {
            setCurrentItem(node, 0, QItemSelectionModel::NoUpdate);
        }
    }
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void SourceList::showChoice() {
    const QScopedValueRollback rearranging(m_rearranging, true);
    for (Node* node : allNodes()) {
        const ListedSource& listed = m_sources[node->source];
        const bool isChosen =
            listed.shown && (node->parent() ? std::ranges::count(listed.parts, node->part) > 0 : listed.parts.empty());
        if (isChosen != node->isSelected()) {
            node->setSelected(isChosen);
        }
        const bool marks = isBaseline(*node);
        for (QTreeWidgetItem* above = isChosen || marks ? node->parent() : nullptr; above; above = above->parent()) {
            above->setExpanded(true);
        }
        const QString count = node->files > 1 ? QString::number(node->files) : "";
        setRemark(*node, marks ? "Baseline" : count);
    }
    if (currentItem() == nullptr && !selectedItems().isEmpty()) {
        setCurrentItem(selectedItems().back(), 0, QItemSelectionModel::NoUpdate);
    }
    emit chosen();
}

void SourceList::choose(const Node& node) {
    ListedSource& listed = m_sources[node.source];
    const auto holdsNode = [&](const Node* other) {
        return other->parent() ? std::ranges::count(listed.parts, other->part) > 0 : listed.parts.empty();
    };
    for (const Node* above = listed.shown ? &node : nullptr; above; above = static_cast<const Node*>(above->parent())) {
        if (holdsNode(above)) {
            return;
        }
    }
    std::erase_if(listed.parts, [&](const SourcePart& part) {
        return !listed.shown || std::ranges::all_of(listed.source.datasets, [&](const auto& dataset) {
            return !part.holds(*dataset) || node.part.holds(*dataset);
        });
    });
    listed.shown = true;
    if (node.parent()) {
        listed.parts.push_back(node.part);
    }
}

void SourceList::bringBaselines() {
    const Datasets shown = datasetsOf(shownSources(m_sources));
    for (const Node* node : allNodes()) {
        if (isBaseline(*node) &&
            std::ranges::any_of(shown, [node](const auto& dataset) { return node->kinds.contains(dataset->kind); })) {
            choose(*node);
        }
    }
}

void SourceList::takeSelection() {
    if (m_rearranging) {
        return;
    }
    for (ListedSource& listed : m_sources) {
        listed.shown = false;
        listed.parts.clear();
    }
    for (const Node* node : allNodes()) {
        if (node->isSelected()) {
            choose(*node);
        }
    }
    // What is picked next to a baseline is there to be compared with it, unless the baseline was just clicked away.
    if (const auto* current = static_cast<Node*>(currentItem()); !current || !isBaseline(*current)) {
        bringBaselines();
    }
    showChoice();
}

void SourceList::add(const std::vector<Source>& opened) {
    if (datasetsOf(opened).empty()) {
        return;
    }
    for (ListedSource& listed : m_sources) {
        listed.shown = false;
    }
    for (const Source& source : opened) {
        if (!source.datasets.empty()) {
            std::erase_if(m_sources,
                          [&source](const ListedSource& listed) { return listed.source.path == source.path; });
            m_sources.push_back({source});
        }
    }
    rebuild();
    bringBaselines();
    {
        const QScopedValueRollback rearranging(m_rearranging, true);
        setCurrentItem(topLevelItem(topLevelItemCount() - 1), 0, QItemSelectionModel::NoUpdate);
    }
    showChoice();
}

void SourceList::replace(const std::vector<Source>& reread) {
    for (Source source : reread) {
        if (!has(source.path)) {
            continue;
        }
        Source& old = m_sources[placeOf(source.path)].source;
        source.name = old.name;
        source.isBaseline = old.isBaseline;
        // A file is often empty or gone for a moment while it is written again.
        if (source.datasets.empty() && !source.problems.empty() && !old.datasets.empty()) {
            source.datasets = old.datasets;
            source.problems.emplace_back(Message::Severity::Warning, source.path, 0,
                                         "the views show what was read before");
        }
        old = source;
    }
    rebuild();
    showChoice();
}

void SourceList::restore(const std::vector<ListedSource>& sources) {
    m_sources = sources;
    rebuild();
    showChoice();
}

void SourceList::select(const SourceChoices& choices) {
    if (choices.empty()) {
        return;
    }
    for (ListedSource& listed : m_sources) {
        const auto choice = std::ranges::find(choices, addressOf(listed.source), &SourceChoice::address);
        listed.shown = choice != choices.end();
        listed.parts = listed.shown ? choice->parts : std::vector<SourcePart>();
    }
    showChoice();
}

void SourceList::closeSelected() {
    std::erase_if(m_sources, [](const ListedSource& listed) { return listed.shown; });
    if (!m_sources.empty()) {
        m_sources.back().shown = true;
        m_sources.back().parts.clear();
    }
    rebuild();
    showChoice();
}

void SourceList::renameCurrent() {
    const auto* current = static_cast<Node*>(currentItem());
    if (!current) {
        return;
    }
    const Source& source = m_sources[current->source].source;
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Rename source");
    dialog->setLabelText("The name in legends and captions; empty for the file's own:");
    dialog->setTextValue(QString::fromStdString(source.name));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, path = source.path](const QString& name) {
        if (has(path)) {
            m_sources[placeOf(path)].source.name = name.simplified().toStdString();
            window()->setWindowModified(true);
            rebuild();
            showChoice();
        }
    });
    dialog->open();
}

void SourceList::showCurrentAlone() {
    if (const auto* current = static_cast<Node*>(currentItem())) {
        for (ListedSource& listed : m_sources) {
            listed.shown = false;
        }
        choose(*current);
        showChoice();
    }
}

std::optional<Kind> SourceList::toggleBaseline() {
    const auto* current = static_cast<Node*>(currentItem());
    if (!current) {
        return std::nullopt;
    }
    const bool marks = !isBaseline(*current);
    const std::vector<Node*> nodes = allNodes();
    for (const Node* node : nodes) {
        if (node->source == current->source || (marks && isBaseline(*node) && node->kindSharedWith(*current))) {
            m_sources[node->source].source.isBaseline = false;
            m_sources[node->source].baselinePart.reset();
        }
    }
    ListedSource& listed = m_sources[current->source];
    listed.source.isBaseline = marks && current->parent() == nullptr;
    listed.baselinePart = marks && current->parent() != nullptr ? std::optional(current->part) : std::nullopt;
    choose(*current);

    // It is compared with what is selected beside it, or else with its neighbours, or else with the other sources.
    const auto isRival = [current](const Node* node) {
        return !node->liesWithin(*current) && node->kindSharedWith(*current);
    };
    auto rivals = nodes | std::views::filter(isRival);
    std::vector<const Node*> compared;
    std::ranges::copy_if(rivals, std::back_inserter(compared), &QTreeWidgetItem::isSelected);
    if (compared.empty() && !current->part.path.empty()) {
        compared = {static_cast<Node*>(current->parent())};
    } else if (compared.empty()) {
        std::ranges::copy_if(rivals, std::back_inserter(compared), [current](const Node* node) {
            return node->parent() == nullptr && node->source != current->source;
        });
    }
    compared.resize(marks ? compared.size() : 0);
    std::ranges::for_each(compared, [this](const Node* node) { choose(*node); });
    showChoice();
    return compared.empty() ? std::nullopt : compared.back()->kindSharedWith(*current);
}

std::vector<Source> SourceList::sourcesInUse() const {
    std::vector<Source> used;
    for (const ListedSource& listed : m_sources) {
        if (listed.shown || isOneOf(addressOf(listed.source), m_onBoards)) {
            used.push_back(listed.source);
        }
    }
    return used;
}

std::vector<Source> SourceList::selectedSources() const {
    std::vector<Source> selected;
    for (const ListedSource& listed : m_sources) {
        if (listed.shown) {
            selected.push_back(listed.source);
        }
    }
    return selected;
}

} // namespace ringside
