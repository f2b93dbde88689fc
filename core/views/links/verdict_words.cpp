#include "core/views/links/verdict_words.h"

#include "core/base/units.h"
#include "core/table/filter.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/links/far_slower_pairs.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace ringside {
namespace {

constexpr std::size_t mostRetestsOfOneKind = 100;

/// Puts what the fabric shows into words, with the retests that would settle it.
class Teller {
public:
    Teller(const Table& pairs, std::string measure, const Fabric& fabric)
        : m_pairs(pairs), m_measure(std::move(measure)), m_fabric(fabric),
          m_farSlower(farSlowerPairs(pairs, m_measure, fabric)) {}

    void tell(LinkVerdict& verdict) {
        tellGroups();
        tellSuspects();
        tellFarSlower();
        tellLonePairs("slow");
        tellLonePairs("failed");
        if (m_sentences.empty()) {
            m_sentences.push_back(allWell());
        }
        for (const Value& fault : m_pairs["pcie_fault"].distinct(m_pairs.everyRow())) {
            for (const std::string& ofCard : split(fault.text(), ';')) {
                addOnce(m_sentences, ofCard + ".");
                addOnce(m_troubles, "a slow PCIe slot");
            }
        }
        verdict.finding = join(m_sentences, " ");
        verdict.trouble = join(m_troubles, ", ");
        verdict.retests = m_retests.finish();
    }

private:
    Rows withVerdict(const char* verdict) const {
        return Filter::equal("verdict", verdict).apply(m_pairs, m_pairs.allRows());
    }
    std::string nameOf(Row pair) const {
        return fmt::format("{} {} {}", m_pairs["from"].text(pair), m_pairs["directed"].text(pair) == "true" ? "→" : "–",
                           m_pairs["to"].text(pair));
    }
    std::string levelOf(RowSpan rows) const {
        const double median = Distribution(m_pairs[m_measure].knownNumbers(rows)).median();
        return m_measure == "gbs" ? formatRounded(median) + " GB/s" : formatDuration(median);
    }
    Names membersOf(std::size_t group) const {
        Names names;
        for (const Fabric::Node& node : m_fabric.nodes()) {
            if (node.group == group) {
                names.push_back(node.name.toString());
            }
        }
        return names;
    }

    void sortWorstFirst(Rows& rows) const {
        const Column& values = m_pairs[m_measure];
        std::ranges::stable_sort(rows, {}, [&](Row pair) {
            return knownOr(m_measure == "gbs" ? values.number(pair) : -values.number(pair), 0);
        });
    }
    Names namesOf(const Rows& rows) const {
        Names names(rows.size());
        std::ranges::transform(rows, names.begin(), [this](Row pair) { return nameOf(pair); });
        return names;
    }

    void tellGroups() {
        if (!m_fabric.isSplit()) {
            return;
        }
        const std::vector<Fabric::Node>& nodes = m_fabric.nodes();
        Rows across = withVerdict("slow");
        std::erase_if(across, [&](Row pair) {
            const auto [from, to] = m_fabric.endsOf(pair);
            return !m_fabric.areParted(from, to);
        });
        const std::size_t count = std::ranges::max(nodes, {}, &Fabric::Node::group).group;
        Names sizes;
        for (std::size_t group = 1; group <= count; ++group) {
            sizes.push_back(std::to_string(membersOf(group).size()));
        }
        m_sentences.push_back(fmt::format("The nodes split into {} groups, of {}: pairs reach {} within a group, and "
                                          "{} between groups. Group {} is {}.",
                                          count, listSome(sizes, 6), levelOf(withVerdict("ok")), levelOf(across), count,
                                          listSome(membersOf(count), 8)));
        m_troubles.push_back(countOf(count, "group"));
        m_retests.addRow(nameOf(across.front()) + ", with nothing else running",
                         "If it stays slow, the cause lies on the way between the groups");
    }

    /// The node with the most fast pairs, of those that are least in doubt.
    const Fabric::Node& surestPartner() const {
        const std::vector<Fabric::Node>& nodes = m_fabric.nodes();
        const auto countAtEnds = [&](const Rows& rows) {
            std::vector<std::size_t> counts(nodes.size());
            for (const Row pair : rows) {
                ++counts[m_fabric.endsOf(pair).first];
                ++counts[m_fabric.endsOf(pair).second];
            }
            return counts;
        };
        const std::vector<std::size_t> fast = countAtEnds(withVerdict("ok"));
        const std::vector<std::size_t> farSlower = countAtEnds(m_farSlower);
        return nodes[std::ranges::max(std::views::iota(std::size_t{0}, nodes.size()), {}, [&](std::size_t node) {
            return std::tuple(!nodes[node].isSuspect && fast[node] > 0, farSlower[node] == 0, fast[node]);
        })];
    }

    void tellSuspects() {
        constexpr std::size_t mostTold = 3;
        const std::vector<Fabric::Node>& nodes = m_fabric.nodes();
        std::vector<Rows> own(nodes.size());
        for (Row pair = 0; pair < m_pairs.rowCount(); ++pair) {
            for (const std::size_t end : {m_fabric.endsOf(pair).first, m_fabric.endsOf(pair).second}) {
                if (nodes[end].isSuspect) {
                    own[end].push_back(pair);
                }
            }
        }
        const Fabric::Node& healthy = surestPartner();
        Names suspects;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (!nodes[node].isSuspect) {
                continue;
            }
            const std::string& name = suspects.emplace_back(nodes[node].name.toString());
            const Rows slow = Filter::equal("verdict", "slow").apply(m_pairs, own[node]);
            const std::size_t failed = Filter::equal("verdict", "failed").apply(m_pairs, own[node]).size();
            if (suspects.size() <= mostTold) {
                m_sentences.push_back(
                    fmt::format("{} is suspect: of its {}, {}.", name, countOf(own[node].size(), "pair"),
                                join({slow.empty() ? ""
                                                   : fmt::format("{} are slow, at {} against {}", slow.size(),
                                                                 levelOf(slow), levelOf(withVerdict("ok"))),
                                      failed == 0 ? "" : fmt::format("{} failed", failed)},
                                     ", and ")));
            }
            m_retests.addRow(healthy.isSuspect ? name : fmt::format("{} – {}", name, healthy.name.toString()),
                             "Against a node that passed, only the suspect can be at fault");
        }
        if (suspects.size() > mostTold) {
            m_sentences.push_back(
                fmt::format("So are {}.", listSome(Names(suspects.begin() + mostTold, suspects.end()), 5)));
        }
        if (!suspects.empty()) {
            m_troubles.push_back(countOf(suspects.size(), "suspect node"));
        }
    }

    void tellFarSlower() {
        if (m_farSlower.empty()) {
            return;
        }
        sortWorstFirst(m_farSlower);
        const Names names = namesOf(m_farSlower);
        m_sentences.push_back(fmt::format("{} {} far slower still, at {}.", listSome(names, 3),
                                          names.size() == 1 ? "is" : "are", levelOf(m_farSlower)));
        for (std::size_t at = 0; at < std::min(names.size(), mostRetestsOfOneKind); ++at) {
            m_retests.addRow(names[at], fmt::format("At {}, it may have a fault of its own as well",
                                                    levelOf({&m_farSlower[at], 1})));
        }
    }

    void tellLonePairs(const char* verdict) {
        Rows lone = withVerdict(verdict);
        std::erase_if(lone, [this](Row pair) {
            return m_fabric.explains(m_fabric.endsOf(pair).first, m_fabric.endsOf(pair).second);
        });
        if (lone.empty()) {
            return;
        }
        const bool areSlow = verdict == std::string_view("slow");
        sortWorstFirst(lone);
        const Names names = namesOf(lone);
        const std::string count = countOf(lone.size(), m_sentences.empty() || !areSlow ? "pair" : "other pair");
        m_sentences.push_back(areSlow ? fmt::format("{} {} slow with no node to blame, at {} against {}: {}.", count,
                                                    lone.size() == 1 ? "is" : "are", levelOf(lone),
                                                    levelOf(withVerdict("ok")), listSome(names, 3))
                                      : fmt::format("{} failed: {}.", count, listSome(names, 2)));
        m_troubles.push_back(countOf(lone.size(), fmt::format("{} pair", verdict)));
        for (std::size_t at = 0; at < std::min(lone.size(), mostRetestsOfOneKind); ++at) {
            m_retests.addRow(names[at], areSlow ? fmt::format("At {} once, which other traffic could also explain",
                                                              levelOf({&lone[at], 1}))
                                                : "It failed, so its speed is unknown");
        }
    }

    std::string allWell() const {
        const Rows fast = withVerdict("ok");
        const Groups types(m_pairs, fast.empty() ? m_pairs.allRows() : fast, {"link"});
        Names levels;
        for (const RowSpan type : types) {
            levels.push_back(fmt::format("{} {}", m_pairs["link"].text(type.front()),
                                         fast.empty() ? "for " + countOf(type.size(), "pair") : "at " + levelOf(type)));
        }
        if (fast.empty()) {
            return m_pairs["link"].at(0).known()
                       ? fmt::format("Nothing is measured here. The links are {}.", listSome(levels, 8))
                       : "Nothing can be judged.";
        }
        if (fast.size() == 1) {
            return fmt::format("{} reaches {}, and there is no other pair to hold it against.", nameOf(fast.front()),
                               levelOf(fast));
        }
        const std::string well = fmt::format("All is well: none of {} is slow", countOf(fast.size(), "pair"));
        return types.size() > 1 ? fmt::format("{} for its type of link, with {}.", well, listSome(levels, 8))
                                : fmt::format("{}, and their median is {}.", well, levelOf(fast));
    }

    const Table& m_pairs;
    std::string m_measure;
    const Fabric& m_fabric;
    Rows m_farSlower;
    Names m_sentences;
    Names m_troubles;
    TableBuilder m_retests{{"Retest", "Why"}};
};

} // namespace

void tellVerdict(const std::string& measure, const Fabric& fabric, LinkVerdict& verdict) {
    Teller(verdict.pairs, measure, fabric).tell(verdict);
}

} // namespace ringside
