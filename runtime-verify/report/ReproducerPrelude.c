// A reproducer written by opencl-verify. The calls that matter are in control()
// and flagged(), at the end.
//
//   cc this-file.c -lOpenCL && ./a.out [PART OF A DEVICE'S NAME]
//
// Exits 1 if only the flagged calls show a symptom, 0 if neither does, and 2 if
// there is no device or the control fails.

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#include <CL/cl.h>
#include <CL/cl_half.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

const char *describeFinding(void);
const char *errorName(cl_int Code);
int prologue(void);
int control(void);
int flagged(void);

enum Phase { Control, Flagged, FlaggedWithOtherGuard };
enum { MostObservations = 2000, MostDevices = 64, Page = 4096 };

struct Observation {
  const char *Label;
  /// The element type of data, or the name of a state.
  const char *Type;
  int IsState;
  unsigned char *Bytes;
  size_t Size;
};

void *Platform, *Device;
cl_int Status;
static enum Phase Now;
static int Symptoms;
static struct Observation Seen[3][MostObservations];
static size_t SeenCount[3];

#define WORDS(...)                                                             \
  (void *)(cl_ulong[]) { __VA_ARGS__ }
#define HANDLES(...)                                                           \
  (void *)(void *[]) { __VA_ARGS__ }
#define CALL(Function, Arguments)                                              \
  if (failed(#Function, Function Arguments))                                   \
  return 0
#define MAKE(Result, Function, Arguments)                                      \
  Status = CL_SUCCESS;                                                         \
  (Result) = Function Arguments;                                               \
  if (failed(#Function, Status ? Status : !(Result)))                          \
  return 0
#define SPOILED_CALL(Function, Arguments) spoiled(#Function, Function Arguments)
#define SPOILED_MAKE(Result, Function, Arguments)                              \
  Status = CL_SUCCESS;                                                         \
  (Result) = Function Arguments;                                               \
  spoiled(#Function, Status ? Status : !(Result))

int failed(const char *Function, cl_int Code) {
  if (Code == CL_SUCCESS)
    return 0;
  printf("%s returns %s (%d)\n", Function, errorName(Code), Code);
  ++Symptoms;
  return 1;
}

void spoiled(const char *Function, cl_int Code) {
  if (Now == Flagged && Code != CL_SUCCESS)
    printf("%s was made to fail with %s (%d)\n", Function, errorName(Code),
           Code);
}

void *at(void *Base, size_t Offset) { return (char *)Base + Offset; }

void *allocate(size_t Size) {
  size_t Rounded = (Size / Page + 1) * Page;
  void *Memory = aligned_alloc(Page, Rounded);
  return Memory ? memset(Memory, 0, Rounded) : NULL;
}

cl_int copyBytes(void *To, const void *From, size_t Size) {
  if (Size != 0)
    memcpy(To, From, Size);
  return CL_SUCCESS;
}

cl_int repeatBytes(char *To, size_t Size, const char *Pattern,
                   size_t PatternSize, size_t Piece, size_t Stride) {
  size_t Next = 0;
  for (size_t Start = 0; Start < Size; Start += Stride)
    for (size_t At = Start; At < Start + Piece && At < Size; ++At)
      To[At] = Pattern[Next++ % PatternSize];
  return CL_SUCCESS;
}

static int guardByte(void) {
  return Now == FlaggedWithOtherGuard ? 0x5A : 0xA5;
}

cl_int layGuard(void *To, size_t Size) {
  memset(To, guardByte(), Size);
  return CL_SUCCESS;
}

cl_int requireSvm(cl_device_id Target) {
  cl_device_svm_capabilities Has = 0;
  clGetDeviceInfo(Target, CL_DEVICE_SVM_CAPABILITIES, sizeof Has, &Has, NULL);
  return Has != 0 ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int requireMipmaps(cl_device_id Target) {
  size_t Size = 0;
  clGetDeviceInfo(Target, CL_DEVICE_EXTENSIONS, 0, NULL, &Size);
  char *Names = calloc(Size + 1, 1);
  clGetDeviceInfo(Target, CL_DEVICE_EXTENSIONS, Size, Names, NULL);
  int Has = Names && strstr(Names, "cl_khr_mipmap_image");
  free(Names);
  return Has ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int settle(void) {
  thrd_sleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
  return CL_SUCCESS;
}

cl_int sawGuard(const char *Where, const unsigned char *Bytes, size_t Size) {
  size_t Changed = 0;
  for (size_t At = 0; At < Size; ++At)
    Changed += Bytes[At] != guardByte();
  if (Changed != 0 && (Now != FlaggedWithOtherGuard || Symptoms == 0)) {
    printf("%zu guard bytes changed %s\n", Changed, Where);
    ++Symptoms;
  }
  return CL_SUCCESS;
}

static cl_int record(struct Observation New, const void *Bytes) {
  New.Bytes = allocate(New.Size);
  Seen[Now][SeenCount[Now]++] = New;
  return New.Bytes ? copyBytes(New.Bytes, Bytes, New.Size)
                   : CL_OUT_OF_HOST_MEMORY;
}

cl_int sawData(const char *Label, const char *Type, const void *Bytes,
               size_t Size) {
  return record((struct Observation){Label, Type, 0, NULL, Size}, Bytes);
}

cl_int sawState(const char *Label, const char *What, const void *Value,
                cl_int Spare) {
  cl_int State = 0;
  memcpy(&State, Value, sizeof State);
  State -= Spare;
  return record((struct Observation){Label, What, 1, NULL, sizeof State},
                &State);
}

/// Writes element Index as text, or returns 0 if there is no such element.
static int formatElement(const struct Observation *O, size_t Index,
                         char Text[static 512]) {
  const char *Type = O->IsState ? "int" : O->Type;
  size_t Width = 4;
  if (strstr(Type, "char"))
    Width = 1;
  else if (strstr(Type, "short") || strstr(Type, "half"))
    Width = 2;
  else if (strstr(Type, "long") || strstr(Type, "double"))
    Width = 8;
  size_t Lanes = strtoul(Type + strcspn(Type, "123468"), NULL, 10);
  Lanes += Lanes == 0;
  size_t Size = Width * (Lanes == 3 ? 4 : Lanes);
  if (Index >= O->Size / Size)
    return 0;

  for (size_t Lane = 0; Lane < Lanes; ++Lane) {
    union {
      unsigned long long Bits;
      cl_half Half;
      float Float;
      double Double;
    } Value = {0};
    memcpy(&Value, O->Bytes + (Index * Size) + (Lane * Width), Width);
    size_t Unused = 64 - (8 * Width);
    Text += sprintf(Text, "%s", Lane == 0 ? "" : ", ");
    if (Type[0] == 'u')
      Text += sprintf(Text, "%llu", Value.Bits);
    else if (Type[0] == 'h')
      Text += sprintf(Text, "%g", cl_half_to_float(Value.Half));
    else if (Type[0] == 'f')
      Text += sprintf(Text, "%.9g", Value.Float);
    else if (Type[0] == 'd')
      Text += sprintf(Text, "%.17g", Value.Double);
    else
      Text +=
          sprintf(Text, "%lld", (long long)(Value.Bits << Unused) >> Unused);
  }
  return 1;
}

static int alike(const struct Observation *A, const struct Observation *B) {
  return A->IsState == B->IsState && !strcmp(A->Label, B->Label) &&
         (!A->IsState || !strcmp(A->Type, B->Type));
}

/// The observation of phase Other that goes with number Index of the flagged.
static const struct Observation *partner(size_t Index, enum Phase Other) {
  const struct Observation *Mine = &Seen[Flagged][Index];
  size_t Earlier = 0;
  for (size_t I = 0; I < Index; ++I)
    Earlier += alike(Mine, &Seen[Flagged][I]);
  for (size_t I = 0; I < SeenCount[Other]; ++I)
    if (alike(Mine, &Seen[Other][I]) && Earlier-- == 0)
      return &Seen[Other][I];
  return NULL;
}

static void compareWith(enum Phase Other, const char *Contrast) {
  for (size_t I = 0; I < SeenCount[Flagged]; ++I) {
    const struct Observation *Mine = &Seen[Flagged][I];
    const struct Observation *Theirs = partner(I, Other);
    char A[512];
    char B[512];
    for (size_t E = 0;
         Theirs && formatElement(Mine, E, A) && formatElement(Theirs, E, B);
         ++E) {
      if (!strcmp(A, B))
        continue;
      if (Mine->IsState)
        printf("%s: %s is %s; %s, %s\n", Mine->Label, Mine->Type, A, Contrast,
               B);
      else
        printf("%s: element %zu reads %s; %s, %s\n", Mine->Label, E, A,
               Contrast, B);
      ++Symptoms;
      break;
    }
  }
}

static int findDevice(const char *Wanted) {
  cl_platform_id Platforms[MostDevices];
  cl_uint PlatformCount = 0;
  clGetPlatformIDs(MostDevices, Platforms, &PlatformCount);
  for (cl_uint P = 0; P < PlatformCount && P < MostDevices; ++P) {
    cl_device_id Devices[MostDevices];
    cl_uint Count = 0;
    clGetDeviceIDs(Platforms[P], CL_DEVICE_TYPE_ALL, MostDevices, Devices,
                   &Count);
    for (cl_uint D = 0; D < Count && D < MostDevices; ++D) {
      char Name[1024] = "";
      clGetDeviceInfo(Devices[D], CL_DEVICE_NAME, sizeof Name, Name, NULL);
      if (strstr(Name, Wanted)) {
        Platform = Platforms[P];
        Device = Devices[D];
        printf("on %s\n", Name);
        return 1;
      }
    }
  }
  return 0;
}

static int experiment(const char *WantedDevice) {
  puts(describeFinding());
  if (!findDevice(WantedDevice)) {
    puts("no such OpenCL device");
    return 2;
  }
  if (!prologue() || !control() || Symptoms != 0) {
    puts("the control failed");
    return 2;
  }
  puts("the control ran cleanly; now the flagged calls");
  Now = Flagged;
  int Completed = flagged();
  compareWith(Control, "in the control");
  if (Completed) {
    Now = FlaggedWithOtherGuard;
    flagged();
    compareWith(FlaggedWithOtherGuard, "with other guard bytes");
  }
  if (Symptoms == 0)
    puts("no symptom on this device");
  return Symptoms != 0;
}

int main(int Argc, char **Argv) {
  // Unbuffered, since the symptom may be a crash.
  setvbuf(stdout, NULL, _IONBF, 0);
  // A driver's exit handlers could wait for commands that a failure left.
  _Exit(experiment(Argc > 1 ? Argv[1] : ""));
}
