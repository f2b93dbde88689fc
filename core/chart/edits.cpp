#include "core/chart/edits.h"

#include "core/base/error.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

namespace ringside {

namespace {

/// A backslash keeps the next character from being taken for a separator.
std::string escapedField(std::string_view field, std::string_view separators) {
    std::string escaped;
    for (std::size_t at = 0; at < field.size(); ++at) {
        const bool separates = field[at] == '.' ? field.substr(at).starts_with("..") && contains(separators, ".")
                                                : contains(separators, field.substr(at, 1));
        escaped.append(separates || field[at] == '\\' ? "\\" : "").push_back(field[at]);
    }
    return escaped;
}

std::string unescapedField(std::string_view field) {
    std::string plain;
    for (std::size_t at = 0; at < field.size(); ++at) {
        at += field[at] == '\\' && at + 1 < field.size() ? 1 : 0;
        plain += field[at];
    }
    return plain;
}

/// Cuts the text at its first separator that is not escaped, and returns what followed. Nothing if there is none.
std::optional<std::string_view> cutOff(std::string_view& text, std::string_view separator) {
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text.substr(at).starts_with(separator)) {
            return std::exchange(text, text.substr(0, at)).substr(at + separator.size());
        }
    }
    return std::nullopt;
}

std::string placeFrom(std::string_view field) {
    return unescapedField(trim(field));
}

std::string withPanelAndText(std::string place, const std::string& panel, const std::string& text) {
    place += panel.empty() ? "" : "@" + escapedField(panel, ":");
    return text.empty() ? place : place + ":" + text;
}

std::string checkedChoice(std::string_view what, std::string_view value, const Names& choices) {
    if (!isOneOf(value, choices)) {
        throw Error("{} is one of {}, not {}", what, join(choices, ", "), excerpt(value));
    }
    return std::string(value);
}

void setColour(Edits& edits, std::string_view nameAndColour) {
    constexpr std::size_t digits = 6;
    const std::size_t sign = nameAndColour.rfind("=#");
    const char* end = nameAndColour.data() + nameAndColour.size();
    std::uint32_t rgb = 0;
    if (sign == std::string_view::npos || sign + 2 + digits != nameAndColour.size() ||
        std::from_chars(end - digits, end, rgb, 16).ptr != end) {
        throw Error("a colour is given as NAME=#RRGGBB, not as {}", excerpt(nameAndColour));
    }
    edits.style.colours[std::string(nameAndColour.substr(0, sign))] = rgb;
}

void setName(Edits& edits, std::string_view oldAndNew) {
    std::string_view old = oldAndNew;
    const std::optional<std::string_view> name = cutOff(old, "=");
    if (!name || old.empty()) {
        throw Error("a name is given as OLD=NEW, not as {}", excerpt(oldAndNew));
    }
    edits.style.names[unescapedField(old)] = *name;
}

void setMarker(Edits& edits, std::string_view nameAndShape) {
    const std::size_t sign = nameAndShape.rfind('=');
    if (sign == std::string_view::npos) {
        throw Error("a marker is given as NAME=SHAPE, not as {}", excerpt(nameAndShape));
    }
    const std::string shape = checkedChoice("a marker", nameAndShape.substr(sign + 1), markerNames);
    edits.style.markers[std::string(nameAndShape.substr(0, sign))] =
        static_cast<Glyph>(std::ranges::find(markerNames, shape) - markerNames.begin());
}

void hideParts(Edits& edits, std::string_view parts) {
    for (const std::string& part : without(split(parts, ','), {""})) {
        if (!isOneOf(part, hideableParts)) {
            throw Error("{} cannot be hidden; these can: {}", excerpt(part), join(hideableParts, ", "));
        }
        addOnce(edits.hiddenParts, part);
    }
}

/// Returns whether the key, which has lost its "x-" or "y-", is one of an axis.
bool setOnAxis(AxisEdits& axis, std::string_view key, std::string_view value) {
    if (key == "label") {
        axis.title = value;
    } else if (key == "scale") {
        axis.scale = checkedChoice("a scale", value, {"linear", "log"});
    } else if (key == "limits") {
        std::string_view low = value;
        const std::optional<std::string_view> high = cutOff(low, ",");
        if (!high) {
            throw Error("limits are given as LOW,HIGH, of which one may be empty, not as {}", excerpt(value));
        }
        axis.low = placeFrom(low);
        axis.high = placeFrom(*high);
    } else {
        return false;
    }
    return true;
}

} // namespace

Rule Rule::parse(std::string_view typed) {
    std::string_view place = typed;
    Rule rule{.isOnX = typed.starts_with("x=")};
    rule.text = cutOff(place, ":").value_or("");
    rule.panel = placeFrom(cutOff(place, "@").value_or(""));
    rule.to = placeFrom(cutOff(place, "..").value_or(""));
    rule.from = placeFrom(place.substr(std::min<std::size_t>(2, place.size())));
    if ((!rule.isOnX && !typed.starts_with("y=")) || rule.from.empty()) {
        throw Error("a rule is given as y=N:TEXT, x=N:TEXT or x=FROM..TO:TEXT, not as {}", excerpt(typed));
    }
    return rule;
}

std::string Rule::toString() const {
    const std::string place = join({escapedField(from, ":@."), escapedField(to, ":@.")}, "..");
    return withPanelAndText((isOnX ? "x=" : "y=") + place, panel, text);
}

Callout Callout::parse(std::string_view typed) {
    std::string_view place = typed;
    Callout callout;
    callout.text = cutOff(place, ":").value_or("");
    callout.panel = placeFrom(cutOff(place, "@").value_or(""));
    callout.y = placeFrom(cutOff(place, ",").value_or(""));
    callout.x = placeFrom(place);
    if (callout.x.empty() || callout.y.empty() || callout.text.empty()) {
        throw Error("a note is given as X,Y:TEXT, not as {}", excerpt(typed));
    }
    return callout;
}

std::string Callout::toString() const {
    return withPanelAndText(escapedField(x, ",:@") + "," + escapedField(y, ",:@"), panel, text);
}

void Edits::set(std::string_view key, std::string_view value) {
    using Setter = void (*)(Edits&, std::string_view);
    static const std::map<std::string_view, Setter> setters{
        {"title", [](Edits& edits, std::string_view text) { edits.title = text; }},
        {"legend",
         [](Edits& edits, std::string_view place) {
             edits.legend = checkedChoice("a legend's place", place, legendPlaces);
         }},
        {"hide", hideParts},
        {"hide-series", [](Edits& edits, std::string_view name) { addOnce(edits.hiddenSeries, name); }},
        {"rule", [](Edits& edits, std::string_view typed) { edits.rules.push_back(Rule::parse(typed)); }},
        {"note", [](Edits& edits, std::string_view typed) { edits.callouts.push_back(Callout::parse(typed)); }},
        {"color", setColour},
        {"rename", setName},
        {"marker", setMarker},
        {"palette", [](Edits& edits, std::string_view name) {
             edits.style.palette = checkedChoice("a palette", name, paletteNames);
         }}};
    if (const auto setter = setters.find(key); setter != setters.end()) {
        setter->second(*this, value);
    } else if (!(key.starts_with("x-") && setOnAxis(x, key.substr(2), value)) &&
               !(key.starts_with("y-") && setOnAxis(y, key.substr(2), value))) {
        throw Error("a figure has no setting {}", excerpt(key));
    }
}

std::vector<Edits::Setting> Edits::settings() const {
    std::vector<Setting> all{
        {"title", title}, {"legend", legend}, {"hide", join(hiddenParts, ",")}, {"palette", style.palette}};
    for (const auto& [prefix, axis] : {std::pair<std::string, const AxisEdits*>{"x-", &x}, {"y-", &y}}) {
        const std::string limits = escapedField(axis->low, ",") + "," + escapedField(axis->high, ",");
        all.insert(all.end(), {{prefix + "label", axis->title},
                               {prefix + "scale", axis->scale},
                               {prefix + "limits", limits == "," ? "" : limits}});
    }
    for (const std::string& series : hiddenSeries) {
        all.emplace_back("hide-series", series);
    }
    for (const Rule& rule : rules) {
        all.emplace_back("rule", rule.toString());
    }
    for (const Callout& callout : callouts) {
        all.emplace_back("note", callout.toString());
    }
    for (const auto& [series, rgb] : style.colours) {
        all.emplace_back("color", fmt::format("{}=#{:06x}", series, rgb));
    }
    for (const auto& [series, name] : style.names) {
        all.emplace_back("rename", escapedField(series, "=") + "=" + name);
    }
    for (const auto& [series, glyph] : style.markers) {
        all.emplace_back("marker", series + "=" + markerNames.at(static_cast<std::size_t>(glyph)));
    }
    std::erase_if(all, [](const Setting& setting) { return setting.second.empty(); });
    return all;
}

void Edits::eraseAnnotation(std::size_t place) {
    if (place < rules.size()) {
        rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(place));
    } else if (place - rules.size() < callouts.size()) {
        callouts.erase(callouts.begin() + static_cast<std::ptrdiff_t>(place - rules.size()));
    }
}

void Edits::forgetAxis(bool isX) {
    (isX ? x : y) = {};
    std::erase_if(rules, [isX](const Rule& rule) { return rule.isOnX == isX; });
    callouts.clear();
}

void Edits::swapAxes() {
    std::swap(x, y);
    for (Rule& rule : rules) {
        rule.isOnX = !rule.isOnX;
    }
    for (Callout& callout : callouts) {
        std::swap(callout.x, callout.y);
    }
}

Edits overlaid(Edits base, const Edits& top) {
    for (const auto& [key, value] : top.settings()) {
        base.set(key, value);
    }
    return base;
}

} // namespace ringside
