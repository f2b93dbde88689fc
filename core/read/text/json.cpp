#include "core/read/text/json.h"

#include "core/data/error.h"
#include "core/data/numbers.h"
#include "core/data/strings.h"
#include "core/read/text/text_stream.h"

#include <simdjson.h>

#include <algorithm>

namespace ringside {
namespace {

constexpr int deepestNesting = 100;

const Json missing;

/// Reads the token ourselves, because simdjson refuses the Infinity and NaN that Python writes.
Value scalarOf(std::string_view token) {
    if (token == "true" || token == "false") {
        return token;
    }
    const double number = parseNumber(token);
    if (!isKnown(number) && !isOneOf(token, Spellings{"null", "NaN", "Infinity", "-Infinity"})) {
        throw Error("not valid JSON: unexpected {}", excerpt(token));
    }
    return number;
}

} // namespace

struct JsonParser {
    static void fill(Json& node, simdjson::ondemand::value source, int depth) {
        if (depth > deepestNesting) {
            throw Error("the JSON is nested deeper than the limit of {}", deepestNesting);
        }
        const std::string_view token = trim(source.raw_json_token());
        if (token.starts_with('{')) {
            for (auto member : source.get_object()) {
                Json& child = node.m_children.emplace_back();
                child.m_key = std::string_view(member.unescaped_key());
                fill(child, member.value(), depth + 1);
            }
        } else if (token.starts_with('[')) {
            for (auto element : source.get_array()) {
                fill(node.m_children.emplace_back(), element.value(), depth + 1);
            }
        } else {
            node.m_value = token.starts_with('"') ? Value(std::string_view(source.get_string())) : scalarOf(token);
        }
    }
};

Json Json::parse(std::string_view text) {
    text = trim(text);
    if (text.empty()) {
        throw Error("not valid JSON: it is empty");
    }
    if (!text.ends_with('}') && !text.ends_with(']')) {
        throw Error("not valid JSON: it is cut short");
    }
    try {
        const simdjson::padded_string padded(text);
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document document = parser.iterate(padded);
        Json root;
        JsonParser::fill(root, document.get_value(), 0);
        if (document.current_location().error() == simdjson::SUCCESS) {
            throw Error("not valid JSON: more text follows the first value");
        }
        return root;
    } catch (const simdjson::simdjson_error& error) {
        throw Error("not valid JSON: {}", error.what());
    }
}

Json Json::parseFile(const std::string& path) {
    return parse(readWholeText(path, largestJsonBytes));
}

const Json& Json::operator[](std::string_view key) const {
    const auto found = std::ranges::find(m_children, key, &Json::m_key);
    return found == m_children.end() ? missing : *found;
}

const Json& Json::first() const {
    return m_children.empty() ? missing : m_children.front();
}

bool Json::has(std::string_view key) const {
    return &(*this)[key] != &missing;
}

double Json::number() const {
    return m_value.isText() ? parseNumber(trim(text())) : m_value.number();
}

} // namespace ringside
