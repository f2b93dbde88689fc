#include "core/table/lazy_table.h"

#include <mutex>

namespace ringside {

struct LazyTable::State {
    std::mutex mutex;
    std::function<Table()> read;
    Table table;
};

LazyTable::LazyTable(Table table) : m_state(std::make_shared<State>()) {
    m_state->table = std::move(table);
}

LazyTable::LazyTable(std::function<Table()> read) : m_state(std::make_shared<State>()) {
    m_state->read = std::move(read);
}

const Table& LazyTable::get() const {
    // After a read that throws, `std::call_once` would hang on some systems.
    const std::scoped_lock lock(m_state->mutex);
    if (m_state->read) {
        m_state->table = m_state->read();
        m_state->read = nullptr;
    }
    return m_state->table;
}

} // namespace ringside
