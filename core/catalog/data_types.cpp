#include "core/catalog/data_types.h"

#include "core/base/value.h"
#include "core/catalog/synonyms.h"

namespace ringside {

std::string_view canonicalDtype(std::string_view name) {
    static const std::vector<Synonyms> dtypes{
        {"bfloat16", "bf16"}, {"float16", "half", "fp16"}, {"float32", "float", "fp32"}, {"float64", "double", "fp64"}};
    constexpr std::string_view torch = "torch.";
    return canonicalName(name.starts_with(torch) ? name.substr(torch.size()) : name, dtypes);
}

double dtypeBytes(std::string_view dtype) {
    if (dtype == "bfloat16" || dtype == "float16") {
        return 2;
    }
    if (dtype == "float32" || dtype == "int32") {
        return 4;
    }
    if (dtype == "float64" || dtype == "int64") {
        return 8;
    }
    return dtype == "int8" || dtype == "uint8" ? 1 : unknown;
}

} // namespace ringside
