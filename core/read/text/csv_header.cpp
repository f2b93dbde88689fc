#include "core/read/text/csv_header.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t mostTitleRows = 100;

/// Goes by the cells that are numbers under one mark only, such as "0,5" or "1,234.5".
std::optional<DecimalMark> findDecimalMark(CsvRecords& records) {
    std::ptrdiff_t leadOfComma = 0;
    while (records.next()) {
        for (const std::string_view cell : records.cells()) {
            if (cell.find_first_of(".,") == std::string_view::npos) {
                continue;
            }
            leadOfComma += isKnown(parseNumber(cell, DecimalMark::Comma)) ? 1 : 0;
            leadOfComma -= isKnown(parseNumber(cell, DecimalMark::Point)) ? 1 : 0;
        }
    }
    if (leadOfComma == 0) {
        return std::nullopt;
    }
    return leadOfComma > 0 ? DecimalMark::Comma : DecimalMark::Point;
}

} // namespace

CsvHeader::CsvHeader(const Cells& cells) : m_names(cells.begin(), cells.end()), m_claimed(cells.size()) {
    std::ranges::transform(cells, std::back_inserter(m_keys), keyOf);
}

std::optional<CsvHeader> CsvHeader::find(const Input& input, Recogniser recognise) {
    if (input.startsLikeJsonObject()) {
        return std::nullopt;
    }
    for (const char delimiter : {',', ';', '\t', '|'}) {
        CsvRecords records(input.head, delimiter);
        while (records.next() && records.line() <= mostTitleRows) {
            CsvHeader header(records.cells());
            if (!recognise(header)) {
                continue;
            }
            header.m_recognise = recognise;
            header.m_delimiter = delimiter;
            header.m_line = records.line();
            if (const Value chosen = input.setting("decimal"); chosen.known()) {
                header.m_decimalMark = chosen.text() == "comma" ? DecimalMark::Comma : DecimalMark::Point;
            } else {
                header.m_decimalMark = findDecimalMark(records);
            }
            return header;
        }
    }
    return std::nullopt;
}

CsvColumn CsvHeader::column(Spellings keys) const {
    for (const std::string_view key : keys) {
        if (const auto found = std::ranges::find(m_keys, key); found != m_keys.end()) {
            return found - m_keys.begin();
        }
    }
    return noColumn;
}

void CsvHeader::insert(CsvColumn before, const std::string& name) {
    const auto place = static_cast<std::ptrdiff_t>(std::min(before, m_names.size()));
    m_names.insert(m_names.begin() + place, name);
    m_keys.insert(m_keys.begin() + place, keyOf(name));
    m_claimed.insert(m_claimed.begin() + place, false);
}

CsvColumn CsvHeader::claim(Spellings keys) {
    const CsvColumn found = column(keys);
    if (found != noColumn) {
        m_claimed[found] = true;
    }
    return found;
}

std::vector<CsvColumn> CsvHeader::unclaimed() const {
    std::vector<CsvColumn> columns;
    for (CsvColumn at = 0; at < m_names.size(); ++at) {
        if (!m_claimed[at] && !m_names[at].empty()) {
            columns.push_back(at);
        }
    }
    return columns;
}

bool CsvHeader::isRepeatedBy(const Cells& cells) const {
    // Most rows are told from a header by a leading digit, before any key is made.
    const bool startsWithDigit =
        !cells.front().empty() && isDigit(cells.front().front()) && m_keys.front() != cells.front();
    return !startsWithDigit && std::ranges::equal(cells, m_keys, {}, keyOf);
}

bool CsvHeader::isRivalledBy(const Cells& cells) const {
    return m_recognise(CsvHeader(cells));
}

} // namespace ringside
