// The only file that includes CLI11, which is slow to compile.

#include "app/commands.h"
#include "app/inputs.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/catalog/collectives.h"
#include "core/catalog/data_types.h"
#include "core/catalog/fusions.h"
#include "core/catalog/strategies.h"
#include "core/io/storage/links.h"

#include <CLI/CLI.hpp>

#include <filesystem>

namespace ringside {
namespace {

using Take = std::function<void(const std::string&)>;

CLI::Option* addOption(CLI::App& command, const std::string& name, const std::string& shape, const std::string& help,
                       const Take& take) {
    return command.add_option(name)->description(help)->type_name(shape)->each(take);
}

/// Each use takes one value, so that a path may follow it.
CLI::Option* addRepeatable(CLI::App& command, const std::string& name, const std::string& shape,
                           const std::string& help, const Take& take) {
    return addOption(command, name, shape, help, take)->take_all();
}

void addInputs(CLI::App& command, Request& request, bool required) {
    command.add_option("PATH", request.paths, "Files, folders, archives, globs or links; - is standard input")
        ->type_name("")
        ->required(required);
    addRepeatable(command, "--set", "[GLOB:]NAME=VALUE", "Supply or correct a fact, such as gpus=8",
                  [&request](const std::string& text) { request.overrides.push_back(parseOverride(text)); });
    addRepeatable(command, "--as", "[GLOB:]KIND", "Read tables as sweep, comm-log, serving, training or plain rows",
                  [&request](const std::string& text) { request.overrides.push_back(parseKindOverride(text)); });
    addRepeatable(command, "--map", "[GLOB:]COL=HEADER",
                  "With --as, the column that holds one of ours, such as time_ms=Latency",
                  [&request](const std::string& text) { request.overrides.push_back(parseMappingOverride(text)); });
    addRepeatable(command, "--sheet", "NAME", "A tab to open of a Google Sheet",
                  [&request](const std::string& name) { request.tabs.push_back(name); });
}

void addSelection(CLI::App& command, Request& request) {
    ViewSpec& spec = request.spec;
    addRepeatable(command, "--name", "PATH=NAME", "What to call a source in legends and captions",
                  [&request](const std::string& text) { request.sourceNames.push_back(text); });
    addRepeatable(command, "--baseline", "PATH", "A source that the others are compared with",
                  [&request](const std::string& path) { request.baselines.push_back(path); });
    addRepeatable(command, "--where", "CONDITION", "Keep matching rows, such as strategy=NCCL,AUTO or 'bytes>=64KiB'",
                  [&spec](const std::string& text) { spec.where.push_back(Filter::parse(text)); });
    // These two take effect in the order in which they are typed.
    addRepeatable(command, "--exclude", "CONDITION", "Leave out the rows that meet it, and every --and that follows",
                  [&spec](const std::string& text) { spec.excluded.push_back({Filter::parse(text)}); })
        ->trigger_on_parse();
    addRepeatable(command, "--and", "CONDITION", "Narrows the --exclude before it", [&spec](const std::string& text) {
        if (spec.excluded.empty()) {
            throw Error("--and must follow an --exclude");
        }
        spec.excluded.back().push_back(Filter::parse(text));
    })->trigger_on_parse();
    addRepeatable(command, "--brush", "CONDITION", "In parallel, draw the other runs faint",
                  [&spec](const std::string& text) { spec.brush.push_back(Filter::parse(text)); });
    addOption(command, "--by", "COL,COL", "What makes a series, or what competes",
              [&spec](const std::string& text) { spec.set("by", text); });
    command.add_option("--x", spec.x, "The horizontal axis")->type_name("COL");
    command.add_option("--y", spec.y, "The vertical axis")->type_name("COL");
    command.add_option("--stat", spec.stat, "The statistic in the serving columns: avg (default), p50, p99…")
        ->type_name("STAT");
    addOption(command, "--kind", "KIND",
              "sweep, comm-log, serving, training, links or plain, where the inputs are mixed",
              [&spec](const std::string& name) { spec.kind = kindNamed(name); });
    std::string usages = "zoom=X0,X1,Y0,Y1: The part that is shown";
    for (const Option& option : allOptions()) {
        const std::string help = fmt::format("{} ({})", option.help, join(viewsTaking(option.key), ", "));
        if (option.flag.empty()) {
            usages += fmt::format("\n{}: {}", usageOf(option), help);
        } else if (option.type == Option::Type::List) {
            addRepeatable(command, "--" + option.flag, option.placeholder, help,
                          [&spec, &option](const std::string& text) {
                              spec.set(option.key, join({spec.option(option.key), text}, ","));
                          });
        } else {
            addOption(command, "--" + option.flag, option.placeholder, help,
                      [&spec, &option](const std::string& text) { spec.set(option.key, text); });
        }
    }
    addRepeatable(command, "--option", "KEY=VALUE", usages, [&spec](const std::string& text) { spec.setOption(text); });
}

void addView(CLI::App& command, Request& request, bool mustHaveFigure) {
    Names views;
    for (const View& view : allViews()) {
        if (view.sliceColumns || !mustHaveFigure) {
            addOnce(views, view.name);
        }
    }
    command
        .add_option("VIEW", request.spec.view,
                    join(views, ", ") + (mustHaveFigure ? "; or several, as in heatmap,curves" : "") +
                        "; or a workspace, for the view that it had in front")
        ->type_name("")
        ->required();
    addInputs(command, request, false);
    addSelection(command, request);
}

/// The flag has the name of its key in `Edits::set`.
CLI::Option* addEdit(CLI::App& command, Request& request, const std::string& key, const std::string& shape,
                     const std::string& help) {
    return addOption(command, "--" + key, shape, help,
                     [&request, key](const std::string& text) { request.spec.edits.set(key, text); });
}

void addFigureFlags(CLI::App& command, Request& request) {
    PageSetup& page = request.page;
    command
        .add_option("--size", page.size,
                    "one-column, two-columns, slide, a size such as 170x90mm, 6x4in or 1600x900px, or a width")
        ->type_name("SIZE");
    command.add_option_function<int>("--dpi", [&page](int dpi) { page.dpi = dpi; }, "Pixels an inch (default 300)");
    command
        .add_option_function<double>(
            "--font-size", [&page](double points) { page.textPoints = points; }, "Of the body text (default 8)")
        ->type_name("POINTS");
    addOption(command, "--style", "FILE", "Colours, names and markers of series, as the window saved them",
              [&request](const std::string& path) { request.savedStyle = loadStyle(path); });
    addEdit(command, request, "title", "TEXT", "In place of the usual one");
    addEdit(command, request, "color", "NAME=#RRGGBB", "The colour of a series")->take_all();
    addEdit(command, request, "rename", "OLD=NEW", "The name of a series in the figure")->take_all();
    addEdit(command, request, "marker", "NAME=SHAPE", "The marker of a series: " + join(markerNames, ", "))->take_all();
    addEdit(command, request, "palette", "NAME", join(paletteNames, ", "));
    addEdit(command, request, "legend", "PLACE", join(legendPlaces, ", "));
    addEdit(command, request, "hide", "PART,PART", join(hideableParts, ", "))->take_all();
    addEdit(command, request, "hide-series", "NAME", "A series that is not drawn")->take_all();
}

void addAxisFlags(CLI::App& command, Request& request) {
    for (const std::string axis : {"x", "y"}) {
        addEdit(command, request, axis + "-label", "TEXT", "In place of the usual one");
        addEdit(command, request, axis + "-limits", "LOW,HIGH", "The ends of the axis, of which one may be left empty");
        addEdit(command, request, axis + "-scale", "SCALE", "linear or log");
    }
    addEdit(
        command, request, "rule", "y=N:TEXT",
        "A reference line, also at x=N; or a shaded range, as in x=FROM..TO:TEXT. y=N@PANEL:TEXT keeps to one panel")
        ->take_all();
    addEdit(command, request, "note", "X,Y:TEXT", "A note that points at a place in the data, also as X,Y@PANEL:TEXT")
        ->take_all();
}

std::string firstIsDefault(std::span<const std::string_view> choices) {
    return fmt::format("{} (default), {}", choices.front(), join(namesFrom(choices.subspan(1)), ", "));
}

/// An option that sets a field of the plan.
template <typename Member, typename Parse>
CLI::Option* addPlanOption(CLI::App& command, Request& request, const std::string& flag, const std::string& shape,
                           const std::string& help, Member Plan::* field, const Parse& parse) {
    return addOption(command, flag, shape, help, [&request, field, parse](const std::string& text) {
        request.planEdits.emplace_back([field, value = parse(text)](Plan& plan) { plan.*field = value; });
    });
}

template <typename Number>
void addPlanNumber(CLI::App& command, Request& request, const std::string& flag, const std::string& shape,
                   const std::string& help, Number Plan::* field) {
    const auto take = [&request, field](Number value) {
        request.planEdits.emplace_back([field, value](Plan& plan) { plan.*field = value; });
    };
    command.add_option_function<Number>(flag, take, help)->type_name(shape);
}

void addHostfile(CLI::App& command, Request& request) {
    command.add_option("--hostfile", request.hostfile, "Open MPI's list of hosts; a Slurm allocation needs none")
        ->type_name("FILE");
}

void addPlan(CLI::App& command, Request& request) {
    const auto addCounts = [&](const std::string& name, Counts Plan::* field, const std::string& help) {
        const Counts usual = Plan().*field;
        addPlanOption(command, request, "--" + name, "LIST",
                      help + (usual.empty() ? "" : " (default " + formatCounts(usual) + ")"), field,
                      [name](const std::string& text) { return parseCounts(name, text); });
    };
    const auto addNames = [&](const std::string& flag, Names Plan::* field, const std::string& help) {
        addPlanOption(command, request, flag, "LIST", help, field,
                      [](const std::string& text) { return split(text, ','); });
    };
    // Options take effect in the order in which they are added, so this one is first.
    CLI::Option* preset =
        addOption(command, "--preset", "NAME", join(presetNames(), ", ") + ": a plan for the other flags to start from",
                  [&request](const std::string& name) {
                      request.planEdits.emplace_back([start = presetPlan(name)](Plan& plan) { plan = start; });
                  });
    command.add_option("--plan", request.planPath, "A saved plan, or a run, for the other flags to start from")
        ->type_name("FILE")
        ->excludes(preset);
    command.add_option("--like", request.likePath, "A comm log whose main collectives and sizes to start from")
        ->type_name("PATH")
        ->excludes(preset, "--plan");
    addPlanOption(command, request, "--backend", "NAME", "auto takes CUDA where there are two GPUs, else CPU ranks",
                  &Plan::backend, [](const std::string& text) { return text; })
        ->check(CLI::IsMember({"auto", "cuda", "host"}));
    addHostfile(command, request);
    addPlanOption(command, request, "--gpus", "LIST", "The GPUs to use on each host, numbered as by 'ringside doctor'",
                  &Plan::gpus, parseGpus);
    command.add_flag_callback(
        "--share-gpu", [&request] { request.planEdits.emplace_back([](Plan& plan) { plan.shareGpu = true; }); },
        "Put all ranks on one GPU, which proves the results but not the times of several");
    addCounts("ranks", &Plan::ranks,
              "Rank counts (default 2,4,8 as far as the GPUs allow; 2 on the CPU; all slots of several hosts)");
    addCounts("tokens", &Plan::tokens, "Token counts; A..B is the doublings from A to B");
    // Token counts that are typed replace those that a plan or a log gave to single collectives.
    command.get_option("--tokens")->each([&request](const std::string& /*text*/) {
        request.planEdits.emplace_back([](Plan& plan) { plan.tokensByCollective.clear(); });
    });
    addCounts("hidden", &Plan::hidden, "Hidden sizes");
    addNames("--strategies", &Plan::strategies,
             "NCCL or MPI, RS_AG, " + listOwnKernels() +
                 ", AUTO, NCCL_SYMMETRIC (the defaults), "
                 "NCCL_<RING|TREE|NVLS>_<LL|LL128|SIMPLE>, NCCL_SHM, NCCL_CHANNELS<2|8|32>; or all that can run: all");
    addNames("--dtype", &Plan::dtypes, firstIsDefault(measurableDtypes));
    addNames("--collectives", &Plan::collectives, firstIsDefault(measurableCollectives));
    command.get_option("--collectives")->each([&request](const std::string& /*text*/) {
        request.planEdits.emplace_back([](Plan& plan) {
            std::erase_if(plan.tokensByCollective,
                          [&plan](const auto& own) { return !isOneOf(own.first, plan.collectives); });
        });
    });
    addPlanOption(command, request, "--tokens-of", "LISTS",
                  "Other token counts for some collectives: 'all_gather=1,8 all_to_all=64'", &Plan::tokensByCollective,
                  parseTokensByCollective);
    addNames("--fusions", &Plan::fusions, firstIsDefault(fusionNames));
    addRepeatable(command, "--env", "NAME=VALUE",
                  "A variable of NCCL or Open MPI; several values of one are each measured",
                  [&request](const std::string& text) { addVariable(request.variables, text); });
    addOption(command, "--auto-table", "FILE", "Size ranges from 'ringside tune --format json', for AUTO to follow",
              [&request](const std::string& path) {
                  request.planEdits.emplace_back([whole = std::filesystem::absolute(path)](Plan& plan) {
                      plan.autoTable = whole;
                      plan.autoRules.clear();
                  });
              });
    addPlanNumber(command, request, "--trials", "N", "Test determinism at every point, in so many trials",
                  &Plan::trials);
    addPlanNumber(command, request, "--launches", "N",
                  "Measure the plan so many times, in new processes, to learn the drift", &Plan::launches);
    command.add_flag_callback(
        "--eager", [&request] { request.planEdits.emplace_back([](Plan& plan) { plan.eager = true; }); },
        "Time GPUs without CUDA graphs");
    addPlanNumber(command, request, "--budget", "SECONDS",
                  "How long to sample a point whose median does not settle (default 0.1)", &Plan::budgetSeconds);
    addPlanNumber(command, request, "--timeout", "SECONDS", "How long a point may go without progress (default 120)",
                  &Plan::timeoutSeconds);
}

void checkView(Request& request) {
    if (std::string& view = request.spec.view; isWorkspacePath(view)) {
        request.paths.insert(request.paths.begin(), std::exchange(view, {}));
    } else if (!view.empty()) {
        Names views = split(view, ',');
        for (std::string& one : views) {
            one = viewNamed(one).name;
        }
        view = join(views, ",");
        if (request.paths.empty()) {
            throw Error("PATH is required (see --help)");
        }
    }
}

void checkInputs(Request& request) {
    if (!request.tabs.empty() && std::ranges::none_of(request.paths, isSheetLink)) {
        throw Error("--sheet needs a link to a Google Sheet");
    }
    for (std::string& path : request.paths) {
        path = isSheetLink(path) ? withTabs(path, request.tabs) : path;
    }
    const bool maps =
        std::ranges::any_of(request.overrides, [](const Override& fact) { return !fact.mappedColumn().empty(); });
    if (maps && std::ranges::find(request.overrides, "kind", &Override::name) == request.overrides.end()) {
        throw Error("--map needs --as: sweep, comm-log, serving or training");
    }
}

CLI::App& addCommand(CLI::App& app, Request& request, const std::string& name, const std::string& help,
                     const std::string& example, decltype(Request::command) run) {
    return *app.add_subcommand(name, help)
                ->footer("Example:\n  ringside " + name + " " + example)
                ->callback([&request, run] { request.command = run; });
}

void addDecisionCommands(CLI::App& app, Request& request) {
    CLI::App& compare = addCommand(app, request, "compare", "What changed from a baseline, and whether it is noise",
                                   "last-week/ today/ --fail-over 10", runCompare);
    addOption(compare, "BASELINE", "", "A file, folder, archive, glob or link", [&request](const std::string& path) {
        request.baselines.push_back(path);
    })->required();
    addInputs(compare, request, true);
    addSelection(compare, request);
    compare.add_option("--fail-over", request.failOverPercent, "Exit with 1 if anything is worse by more than this")
        ->type_name("PCT")
        ->check(CLI::Validator(
            [](const std::string& text) { return parseNumber(text) >= 0 ? "" : "it takes a percentage, such as 10"; },
            ""));
    compare.add_flag("--require-all", request.requireAll, "Also if a point of the baseline is missing or inconclusive")
        ->needs("--fail-over");
    compare.add_option("--format", request.format, "csv (default), markdown or latex")->type_name("FORMAT");

    CLI::App& tune = addCommand(app, request, "tune", "The winners of a sweep, as a table that a runtime can use",
                                "run/ --format trtllm -o table.cpp", runTune);
    addInputs(tune, request, true);
    addSelection(tune, request);
    tune.add_option("--format", request.format, "trtllm, nccl-tuner or json")->type_name("FORMAT")->required();
    tune.add_option("-o,--output", request.output, "In place of standard output")->type_name("FILE");
    tune.add_flag_callback(
        "--deterministic", [&request] { request.spec.set("deterministic", "true"); },
        "Choose only strategies that are known to be deterministic");
}

} // namespace

Request parseCommandLine(int argc, char** argv) {
    Request request{.command = runWindow, .program = argv[0]};
    CLI::App app("Measures all-reduce, and draws sweeps, comm logs, serving runs and training tables.\nWith no "
                 "command, opens the window.",
                 "ringside");
    app.set_version_flag("--version", "ringside " RINGSIDE_VERSION);
    app.footer("Examples:\n  ringside --examples\n  ringside run/ job.log\n  ringside plot --help");
    app.require_subcommand(0, 1);
    addInputs(app, request, false);
    app.add_flag("--examples", request.examples, "Open the bundled examples");

    CLI::App& info =
        addCommand(app, request, "info", "What was recognised, with row counts and problems", "runs/ job.log", runInfo);
    addInputs(info, request, true);
    info.add_flag("--json", request.json, "As JSON");

    CLI::App& table =
        addCommand(app, request, "table", "The numbers behind a view", "strategy-map run/ --where ranks=4", runTable);
    addView(table, request, false);
    table.add_option("--format", request.format, "csv (default), markdown or latex")->type_name("FORMAT");

    CLI::App& plot = addCommand(app, request, "plot", "One figure, with no display needed",
                                "pareto artifacts/ --set gpus=8 -o pareto.pdf", runPlot);
    addView(plot, request, true);
    plot.add_option("-o,--output", request.output, "A .png, .svg or .pdf")->type_name("FILE")->required();
    addRepeatable(plot, "--slice", "COL=VALUE", "Choose the slice as the window does, without filtering",
                  [&request](const std::string& text) {
                      const std::size_t sign = std::min(text.find('='), text.size());
                      request.spec.slice.push_back(
                          Filter::equal(text.substr(0, sign), text.substr(std::min(sign + 1, text.size()))));
                  });
    plot.add_option("--figure", request.boardName, "A board of the workspace, by its name")->type_name("NAME");
    addFigureFlags(plot, request);
    addAxisFlags(plot, request);

    CLI::App& report =
        addCommand(app, request, "report", "Every figure that applies, with findings, tables and provenance",
                   "run/ job.log -o report.pdf", runReport);
    addInputs(report, request, false);
    report.add_option("-o,--output", request.output, "A .pdf, a .html or a folder")->type_name("OUT");
    report.add_option("--format", request.format, "Of the figures in a folder: png (default), svg or pdf")
        ->type_name("FORMAT");
    report.add_option("--data_dir", request.dataDir, "In place of TensorRT-LLM's allreduce_perf_viz.py")
        ->type_name("DIR");
    report.add_option("--artifacts-root-dir", request.artifactsRoot, "In place of Dynamo's plot_pareto.py")
        ->type_name("DIR");
    addSelection(report, request);
    addFigureFlags(report, request);

    CLI::App& sweep = addCommand(app, request, "sweep", "Measure all-reduce, on this machine or on several",
                                 "-o run --ranks 2,4 --tokens 1..4096 --hidden 4096,8192", runSweep);
    sweep.add_option("-o,--output", request.output, "The run folder to create")->type_name("DIR");
    addPlan(sweep, request);
    sweep.add_flag("--resume", request.resume, "Measure what the run in the folder lacks");
    sweep.add_flag("--remeasure", request.remeasure, "And measure its disturbed points again")->needs("--resume");
    sweep.add_option("--save-plan", request.savePlanAs, "Save the plan; without -o, measure nothing")
        ->type_name("FILE");
    sweep.add_flag("--dry-run", request.dryRun, "Check the plan and describe it, but measure nothing");

    addDecisionCommands(app, request);

    CLI::App& doctor =
        addCommand(app, request, "doctor", "What this machine can run, and why not", "--json", runDoctor);
    addHostfile(doctor, request);
    doctor.add_flag("--share-gpu", request.shareGpu, "Try ranks that share the first GPU");
    doctor.add_flag("--json", request.json, "As JSON");

    try {
        app.parse(argc, argv);
        checkView(request);
        checkInputs(request);
    } catch (const CLI::Success& answered) {
        app.exit(answered);
        request.command = nullptr;
    } catch (const CLI::ParseError& error) {
        throw Error("{} (see --help)", error.what());
    }
    return request;
}

} // namespace ringside
