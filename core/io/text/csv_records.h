#pragma once

#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace ringside {

using Cells = std::vector<std::string_view>;

/// Splits text into records of trimmed, unquoted cells. A quote that is never closed is an ordinary character.
class CsvRecords {
public:
    CsvRecords(std::string_view text, char delimiter, std::size_t firstLine = 1)
        : m_rest(text), m_delimiter(delimiter), m_nextLine(firstLine) {}

    /// Moves to the next record; false at the end. The cells of the one before are no longer valid.
    bool next();

    const Cells& cells() const { return m_cells; }
    std::size_t line() const { return m_line; }
    bool hasLineEnd() const { return m_hasLineEnd; }

    /// How many leading bytes are whole records, when more text follows.
    static std::size_t wholeRecordsLength(std::string_view text, char delimiter);

private:
    /// Up to the record's end, or to the first cell that has a quote or no end.
    void takeLeadingPlainCells();
    bool takeQuotedCell();
    void takePlainCell();

    std::string_view m_rest;
    char m_delimiter;
    std::size_t m_nextLine;
    std::size_t m_line = 0;
    bool m_hasLineEnd = false;
    bool m_hasOpenQuote = false;
    Cells m_cells;
    /// Cells that had doubled quotes, and so are no longer part of the text.
    std::forward_list<std::string> m_unescaped;
};

} // namespace ringside
