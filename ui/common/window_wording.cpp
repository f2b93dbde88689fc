#include "ui/common/window_wording.h"

#include <fmt/core.h>

namespace ringside {
namespace {

std::string controlFor(const Remedy& remedy) {
    switch (remedy.means) {
    case Remedy::Means::Fact:
    case Remedy::Means::FactOfSome:
        return remedy.value.empty() && remedy.name != "comm_kernel" ? "File > GPU and rank counts"
                                                                    : "its button under Problems";
    case Remedy::Means::Filter:
        return "a filter";
    case Remedy::Means::ViewSetting:
        return "the options above the figure";
    case Remedy::Means::PlanSetting:
        return fmt::format("the sweep's setting “{}”", remedy.name);
    case Remedy::Means::Reading:
        return remedy.name == "baseline" ? "the menu of a source or a run" : "Map columns";
    }
    return {};
}

} // namespace

std::string windowSentence(const Message& message) {
    return message.withRemediesAs(controlFor).sentence();
}

std::string windowText(const Message& message) {
    return message.withRemediesAs(controlFor).text;
}

} // namespace ringside
