// What the specification demands of single arguments, and the error with which
// a call is refused otherwise.

#ifndef OPENCL_TIDY_SPEC_REQUIREMENTS_H
#define OPENCL_TIDY_SPEC_REQUIREMENTS_H

#include "spec/OpenCL.h"
#include <cstdint>
#include <string_view>

namespace ocltidy::spec {

/// A demand on an array of sizes holds for each entry that the call reads.
enum class Demand : uint8_t {
  /// Any value, as long as the program has given it one.
  Set,
  NotNull,
  NotZero,
  /// OpenCL 2.1 made a call with zero do nothing.
  NotZeroBefore21,
  Zero,
  OneToThree,
  /// A power of two up to 128.
  PatternSize,
  /// A power of two, or zero for the default.
  Alignment,
  /// Of the parameter that the row names as Other.
  MultipleOf,
  /// A count of the entries in Other.
  WithinArray,
  /// Zero exactly if Other is null.
  ZeroWithoutArray,
  ThreeEntries,
  /// No bits that exclude each other in a cl_map_flags.
  MapFlags,
};

struct Requirement {
  /// Names; one that ends in `*` stands for all that start so.
  std::string_view Functions;
  /// Parameters, or members of cl_image_desc. A function need not have each.
  std::string_view Parameters;
  Demand Must;
  /// CL_SUCCESS where no driver can notice, or the call has no status.
  cl_int Error;
  std::string_view Other = {};
};

// clang-format off
inline constexpr Requirement Requirements[] = {
  // Handles
  {"cl*", "context", Demand::NotNull, CL_INVALID_CONTEXT},
  {"clEnqueue* clFinish clFlush clGet* clRe*", "command_queue", Demand::NotNull, CL_INVALID_COMMAND_QUEUE},
  {"cl*", "program", Demand::NotNull, CL_INVALID_PROGRAM},
  {"cl*", "kernel source_kernel", Demand::NotNull, CL_INVALID_KERNEL},
  {"cl*", "buffer image memobj src_buffer dst_buffer src_image dst_image", Demand::NotNull, CL_INVALID_MEM_OBJECT},
  {"cl*", "sampler", Demand::NotNull, CL_INVALID_SAMPLER},
  {"clGetEvent* clRe* clSet*", "event", Demand::NotNull, CL_INVALID_EVENT},
  {"clCreateCommandQueue* clGetDeviceInfo clGetProgramBuildInfo", "device", Demand::NotNull, CL_INVALID_DEVICE},
  {"clGetKernel*", "device", Demand::Set, CL_INVALID_DEVICE},
  {"cl*", "platform", Demand::Set, CL_INVALID_PLATFORM},

  // Sizes
  {"clCreateBuffer* clCreateSubBuffer", "size", Demand::NotZero, CL_INVALID_BUFFER_SIZE},
  {"clSVMAlloc", "size", Demand::NotZero, CL_SUCCESS},
  {"clSVMAlloc", "alignment", Demand::Alignment, CL_SUCCESS},
  {"clEnqueueMapBuffer clEnqueueSVMMap", "size", Demand::NotZero, CL_INVALID_VALUE},
  {"clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueCopyBuffer", "size", Demand::NotZeroBefore21, CL_INVALID_VALUE},
  {"clCreatePipe", "pipe_packet_size pipe_max_packets", Demand::NotZero, CL_INVALID_PIPE_SIZE},
  {"clEnqueue*", "origin src_origin dst_origin buffer_origin host_origin region", Demand::ThreeEntries, CL_INVALID_VALUE},
  {"clEnqueue*", "origin src_origin dst_origin buffer_origin host_origin", Demand::Set, CL_INVALID_VALUE},
  {"clEnqueue*", "region", Demand::NotZero, CL_INVALID_VALUE},

  // Pointers
  {"clEnqueue*", "ptr mapped_ptr svm_ptr dst_ptr src_ptr pattern fill_color", Demand::NotNull, CL_INVALID_VALUE},
  {"clEnqueue*", "origin src_origin dst_origin buffer_origin host_origin region", Demand::NotNull, CL_INVALID_VALUE},
  {"clCreate*", "host_ptr", Demand::Set, CL_INVALID_HOST_PTR},
  {"clCreateContext", "devices", Demand::NotNull, CL_INVALID_VALUE},
  {"clCreateKernel", "kernel_name", Demand::NotNull, CL_INVALID_VALUE},
  {"clCreateSubBuffer", "buffer_create_info", Demand::NotNull, CL_INVALID_VALUE},

  // Counts
  {"clCreateContext clCreateProgramWithBinary", "num_devices", Demand::NotZero, CL_INVALID_VALUE},
  {"clEnqueueMigrateMemObjects", "num_mem_objects", Demand::NotZero, CL_INVALID_VALUE},
  {"clBuildProgram clCompileProgram clLinkProgram", "num_devices", Demand::ZeroWithoutArray, CL_INVALID_VALUE, "device_list"},
  {"clGetPlatformIDs", "num_entries", Demand::WithinArray, CL_SUCCESS, "platforms"},
  {"clGetDeviceIDs", "num_entries", Demand::WithinArray, CL_SUCCESS, "devices"},
  {"clGetSupportedImageFormats", "num_entries", Demand::WithinArray, CL_SUCCESS, "image_formats"},
  {"clCreateSubDevices", "num_devices", Demand::WithinArray, CL_SUCCESS, "out_devices"},
  {"clCreateKernelsInProgram", "num_kernels", Demand::WithinArray, CL_SUCCESS, "kernels"},
  {"clCreateContext", "num_devices", Demand::WithinArray, CL_INVALID_DEVICE, "devices"},
  {"clBuildProgram clCompileProgram clLinkProgram clCreateProgram*", "num_devices", Demand::WithinArray, CL_INVALID_DEVICE, "device_list"},
  {"clLinkProgram", "num_input_programs", Demand::WithinArray, CL_INVALID_PROGRAM, "input_programs"},
  {"clEnqueueMigrateMemObjects", "num_mem_objects", Demand::WithinArray, CL_INVALID_MEM_OBJECT, "mem_objects"},

  // Fills and maps
  {"clEnqueue*", "pattern_size", Demand::PatternSize, CL_INVALID_VALUE},
  {"clEnqueueFillBuffer clEnqueueSVMMemFill", "offset size", Demand::MultipleOf, CL_INVALID_VALUE, "pattern_size"},
  {"clEnqueueMap* clEnqueueSVMMap", "map_flags flags", Demand::MapFlags, CL_INVALID_VALUE},

  // Launches
  {"clEnqueueNDRangeKernel", "work_dim", Demand::OneToThree, CL_INVALID_WORK_DIMENSION},
  {"clEnqueueNDRangeKernel", "global_work_size", Demand::NotZeroBefore21, CL_INVALID_GLOBAL_WORK_SIZE},
  {"clEnqueueNDRangeKernel", "local_work_size", Demand::NotZero, CL_INVALID_WORK_GROUP_SIZE},
  {"clEnqueueNDRangeKernel", "global_work_offset", Demand::Set, CL_INVALID_GLOBAL_OFFSET},

  // Images. A side counts only for the types that have it.
  {"clCreateImage*", "image_format", Demand::NotNull, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR},
  {"clCreateImage*", "image_desc", Demand::NotNull, CL_INVALID_IMAGE_DESCRIPTOR},
  {"clCreateImage2D clCreateImage3D", "image_width image_height image_depth", Demand::NotZero, CL_INVALID_IMAGE_SIZE},
  {"clCreateImage clCreateImageWithProperties", "image_type image_width image_height image_depth", Demand::NotZero, CL_INVALID_IMAGE_DESCRIPTOR},
  {"clCreateImage clCreateImageWithProperties", "num_samples", Demand::Zero, CL_INVALID_IMAGE_DESCRIPTOR},
  {"clCreateImage clCreateImageWithProperties", "image_row_pitch num_mip_levels mem_object", Demand::Set, CL_INVALID_IMAGE_DESCRIPTOR},
};
// clang-format on

/// Calls \p Visit with each word of \p Words.
constexpr void forEachWord(std::string_view Words, auto &&Visit) {
  for (size_t Space = 0; Space != std::string_view::npos;
       Words.remove_prefix(Space + 1)) {
    Space = Words.find(' ');
    Visit(Words.substr(0, Space));
  }
}

constexpr bool appliesTo(const Requirement &Row, std::string_view Function) {
  bool Found = false;
  forEachWord(Row.Functions, [&](std::string_view Name) {
    Found |= Name.ends_with('*')
                 ? Function.starts_with(Name.substr(0, Name.size() - 1))
                 : Function == Name;
  });
  return Found;
}

} // namespace ocltidy::spec

#endif
