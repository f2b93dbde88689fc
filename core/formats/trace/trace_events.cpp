#include "core/formats/trace/trace_events.h"

#include "core/base/error.h"
#include "core/catalog/collectives.h"
#include "core/catalog/data_types.h"
#include "core/io/text/json.h"

#include <algorithm>
#include <array>

namespace ringside::trace {
namespace {

bool hasAny(std::string_view text, Spellings parts) {
    return std::ranges::any_of(parts, [text](std::string_view part) { return contains(text, part); });
}

/// From a kernel's, an annotation's or c10d's spelling, such as "ncclDevKernel_AllReduce_Sum" or "_allgather_base".
std::string opNamedIn(std::string_view name) {
    constexpr std::array<std::string_view, 10> ops{"all_reduce", "all_gather", "reduce_scatter", "all_to_all",
                                                   "broadcast",  "barrier",    "send",           "recv",
                                                   "reduce",     "coalesced"};
    const std::string key = keyOf(name.substr(0, name.find('(')));
    const auto* found = std::ranges::find_if(ops, [&key](std::string_view op) { return contains(key, keyOf(op)); });
    return std::string(found == ops.end() ? name.substr(0, name.find('(')) : canonicalCollective(*found));
}

/// Kernels name a type as "Float", and annotations as "float" or "c10::Half".
double elementBytes(std::string_view type) {
    const std::string key = keyOf(type.substr(type.starts_with("c10::") ? 5 : 0));
    if (key.starts_with("float8") || key.starts_with("float4") ||
        isOneOf(key, Spellings{"byte", "char", "bool", "signedchar", "unsignedchar"})) {
        return 1;
    }
    if (isOneOf(key, Spellings{"short", "shortint", "int16", "uint16"})) {
        return 2;
    }
    if (isOneOf(key, Spellings{"int", "uint32"})) {
        return 4;
    }
    if (isOneOf(key, Spellings{"long", "longint", "uint64", "complexfloat"})) {
        return 8;
    }
    return key == "complexdouble" ? 16 : dtypeBytes(canonicalDtype(key));
}

Collective collectiveOfKernel(const Json& args) {
    const std::string& description = args["Process Group Description"].text();
    const std::string name = args["Process Group Name"].value().toString();
    const std::string numbered = name.empty() ? "" : "group " + name;
    return {.op = opNamedIn(args["Collective name"].text()),
            .group = description.empty() || description == "undefined" ? numbered : description,
            .communicator = name,
            .ranks = args["Group size"].number(),
            .bytes = std::fmax(args["In msg nelems"].number(), args["Out msg nelems"].number()) *
                     elementBytes(args["dtype"].text()),
            .sequence = args["Seq"].number()};
}

/// Its sizes are there only if the trace was taken with record_shapes.
Collective collectiveOfAnnotation(std::string_view name, const Json& args) {
    Collective collective{.op = opNamedIn(name.substr(name.find(':') + 1))};
    const std::vector<Json>& shapes = args["Input Dims"].children();
    const std::vector<Json>& types = args["Input type"].children();
    collective.bytes = shapes.empty() || shapes.size() != types.size() ? unknown : 0;
    for (std::size_t input = 0; input < std::min(shapes.size(), types.size()); ++input) {
        double bytes = elementBytes(types[input].text());
        for (const Json& extent : shapes[input].children()) {
            bytes *= extent.number();
        }
        collective.bytes += bytes;
    }
    collective.isShard = collective.op == "all_gather";
    return collective;
}

} // namespace

void Events::add(std::string_view text) {
    if (!hasAny(text, {"ccl", "aunch", "gloo:", "ProfilerStep#"}) &&
        (!hasAny(text, {"ernel"}) || !hasAny(text, {"ll_reduce", "llreduce", "llReduce", "cross_device_reduce"}))) {
        return;
    }
    const Json json = Json::parse(text);
    if (json["ph"].text() != "X") {
        return;
    }
    const std::string category = lowerCase(json["cat"].text());
    std::string_view name = json["name"].text();
    name.remove_prefix(name.starts_with("void ") ? 5 : 0);
    const Json& args = json["args"];
    Event event{json["ts"].number(), json["dur"].number(), json["tid"].number(), args["correlation"].number()};
    if (!isKnown(event.startUs + event.durationUs) || event.durationUs < 0) {
        throw Error("the event {} has no time", excerpt(name));
    }

    const bool onCpu = !category.starts_with("gpu_") && category != "kernel";
    if (category == "kernel" && (name.starts_with("nccl") || name.starts_with("rccl"))) {
        event.collective = args.has("Collective name") ? collectiveOfKernel(args) : Collective{.op = opNamedIn(name)};
        kernels.push_back(std::move(event));
    } else if (category == "kernel" && hasAny(keyOf(name), {"allreduce", "crossdevicereduce"})) {
        ++otherKernels;
        otherKernelsUs += event.durationUs;
    } else if (onCpu && (name.starts_with("nccl:") || name.starts_with("gloo:"))) {
        event.collective = collectiveOfAnnotation(name, args);
        (name.starts_with("nccl:") ? annotations : cpuCalls).push_back(std::move(event));
    } else if (onCpu && name.starts_with("ProfilerStep#")) {
        steps.push_back(std::move(event));
    } else if (onCpu && isKnown(event.correlation)) {
        launches[event.correlation] = {event.startUs, event.thread};
    }
}

} // namespace ringside::trace
