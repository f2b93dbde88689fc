#include "gpu/cuda/nccl_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

namespace ringside {
namespace {

constexpr std::array transports{transport::peerAccess, transport::hostMemory, transport::network};

/// A call of two collectives can make two choices.
void addPart(std::string& all, std::string_view part) {
    if (fmt::format("+ {} +", all).find(fmt::format("+ {} +", part)) == std::string::npos) {
        all += fmt::format("{}{}", all.empty() ? "" : " + ", part);
    }
}

/// Before 2.24 the log has numbers.
std::string nameOf(const std::string& word, std::initializer_list<const char*> names) {
    const auto number = static_cast<std::size_t>(word.size() == 1 ? word.front() - '0' : -1);
    return number < names.size() ? std::data(names)[number] : word;
}

template <typename Visit>
void forEachMatch(std::string_view log, const std::regex& pattern, Visit visit) {
    std::for_each(std::cregex_iterator(log.data(), log.data() + log.size(), pattern), std::cregex_iterator(), visit);
}

/// All but the transport of an ordinary kernel, which its line does not tell.
LibraryChoice kernelsIn(std::string_view log) {
    static const std::regex ordinary(R"( Bytes -> Algo (\w+) proto (\w+)(?: channel\{Lo\.\.Hi\}=\{(\d+)\.\.(\d+)\})?)");
    static const std::regex symmetric(R"(\[Symmetric\]: \d+ Bytes -> Kernel (\w+) nchannels (\d+))");
    const auto numberIn = [](const std::csub_match& digits) { return static_cast<unsigned>(std::stoul(digits)); };
    LibraryChoice choice;
    forEachMatch(log, ordinary, [&](const std::cmatch& line) {
        addPart(choice.algorithm,
                nameOf(line[1], {"TREE", "RING", "COLLNET_DIRECT", "COLLNET_CHAIN", "NVLS", "NVLS_TREE"}));
        addPart(choice.protocol, nameOf(line[2], {"LL", "LL128", "SIMPLE"}));
        choice.channels = std::max(choice.channels, line[3].matched ? numberIn(line[4]) - numberIn(line[3]) + 1 : 0);
    });
    forEachMatch(log, symmetric, [&](const std::cmatch& line) {
        addPart(choice.algorithm, "SYMMETRIC");
        addPart(choice.protocol, line.str(1));
        choice.channels = std::max(choice.channels, numberIn(line[2]));
        // The names of the kernels that multicast have MC in them.
        addPart(choice.transport,
                line.str(1).find("MC") == std::string::npos ? transport::peerAccess : transport::nvlinkSwitch);
    });
    return choice;
}

} // namespace

LibraryChoice NcclLogReader::choiceIn(std::string_view log, RankGroup& group) {
    static const std::regex connection(R"( via (?:(P2P/)|(SHM/|direct shared memory)|(NET/|COLLNET/)))");
    forEachMatch(log, connection, [this](const std::cmatch& line) {
        for (std::size_t way = 0; way < transports.size(); ++way) {
            m_connected.at(way) = m_connected.at(way) || line[way + 1].matched;
        }
    });
    const auto ofRanks = group.gather(m_connected);

    LibraryChoice choice = kernelsIn(log);
    if (!choice.transport.empty()) {
        return choice;
    }
    // Within a host, NVLS adds in the switch and uses no connection between two GPUs.
    const bool inSwitch = choice.algorithm.find("NVLS") != std::string::npos;
    const bool onlyInSwitch = inSwitch && choice.algorithm.find('+') == std::string::npos;
    if (inSwitch) {
        addPart(choice.transport, transport::nvlinkSwitch);
    }
    for (std::size_t way = 0; way < transports.size(); ++way) {
        const bool connected = std::ranges::any_of(ofRanks, [way](const auto& ways) { return ways.at(way); });
        if (connected && (!onlyInSwitch || transports.at(way) == transport::network)) {
            addPart(choice.transport, transports.at(way));
        }
    }
    return choice;
}

} // namespace ringside
