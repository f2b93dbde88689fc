#include "core/io/text/shared_json.h"

#include "core/io/input.h"

namespace ringside {

const Json& SharedJson::of(const File& file, const std::stop_token& stop) {
    std::pair key(file.storage, file.path);
    if (const std::scoped_lock lock(m_mutex); m_parsed.contains(key)) {
        return m_parsed.at(key);
    }
    Json parsed = Json::parseFile(Input(file, {}, stop));
    const std::scoped_lock lock(m_mutex);
    return m_parsed.try_emplace(std::move(key), std::move(parsed)).first->second;
}

} // namespace ringside
